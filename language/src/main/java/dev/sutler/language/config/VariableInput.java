package dev.sutler.language.config;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Values for root variables, as they were given. Jackson reads and writes them; {@code toString}
 * shows no value.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = VariableInput.Environment.class, name = "environment"),
  @JsonSubTypes.Type(value = VariableInput.Flag.class, name = "flag"),
  @JsonSubTypes.Type(value = VariableInput.File.class, name = "file"),
  @JsonSubTypes.Type(value = VariableInput.Json.class, name = "json"),
  @JsonSubTypes.Type(value = VariableInput.Secret.class, name = "secret")
})
public sealed interface VariableInput {
  /** The name of the variable, or of the file. */
  String name();

  /** The {@code TF_VAR_} entries of an environment, by name. */
  static List<VariableInput> fromEnvironment(Map<String, String> environment) {
    String prefix = "TF_VAR_";
    return new TreeMap<>(environment)
        .entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(prefix))
            .<VariableInput>map(
                entry ->
                    new Environment(entry.getKey().substring(prefix.length()), entry.getValue()))
            .toList();
  }

  /**
   * An environment variable; {@code name} is without {@code TF_VAR_}. Ignored if nothing declares
   * it.
   */
  record Environment(String name, String text) implements VariableInput {
    @Override
    public String toString() {
      return "TF_VAR_" + name;
    }
  }

  /** {@code -var name=text}, or an answer at a prompt. */
  record Flag(String name, String text) implements VariableInput {
    @Override
    public String toString() {
      return "-var " + name;
    }
  }

  /** A variable file: JSON if its name ends in .json, else HCL. */
  record File(String name, String text) implements VariableInput {
    @Override
    public String toString() {
      return name;
    }
  }

  /** A value in a request. It is refused for a sensitive variable, since requests are kept. */
  record Json(String name, JsonNode value) implements VariableInput {
    @Override
    public String toString() {
      return "the request's variable " + name;
    }
  }

  /** A secret's text, read as that of a flag is. The value is sensitive. */
  record Secret(String name, String text) implements VariableInput {
    @Override
    public String toString() {
      return "the secret for " + name;
    }
  }
}
