package dev.sutler.language.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.VariableInput.Environment;
import dev.sutler.language.config.VariableInput.File;
import dev.sutler.language.config.VariableInput.Flag;
import dev.sutler.language.config.VariableInput.Secret;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VariableValuesTest {
  private static final String SENSITIVE_LIST =
      "variable \"a\" {\n type = list(number)\n sensitive = true\n}";

  private final ObjectMapper json = new ObjectMapper();

  @Test
  void eachSourceBeatsTheOnesBeforeIt() {
    Configuration configuration =
        Configuration.load(
            new ConfigurationSnapshot(
                Map.of(
                    "main.tf",
                        Stream.of("a", "b", "c", "d", "e", "f")
                            .map("variable \"%s\" { default = \"default\" }\n"::formatted)
                            .collect(Collectors.joining()),
                    "terraform.tfvars", "c = \"tfvars\"\nd = \"tfvars\"",
                    "a.auto.tfvars.json", "{\"d\": \"auto\", \"e\": \"auto\"}")));
    List<VariableInput> inputs =
        List.of(
            new Flag("e", "flag"),
            new File("x.tfvars", "e = \"file\"\nf = \"file\""),
            new Flag("f", "flag"),
            new Environment("b", "environment"),
            new Environment("c", "environment"));

    assertThat(VariableValues.resolve(configuration, inputs).values().values())
        .map(Value::asString)
        .containsExactly("default", "environment", "tfvars", "auto", "file", "flag");
  }

  @Test
  void textIsAnExpressionOnlyForADeclaredTypeThatIsNotPrimitive() {
    assertThat(resolve("variable \"a\" {}", new Flag("a", "[1]"))).isEqualTo(Value.of("[1]"));
    assertThat(resolve("variable \"a\" { type = list(string) }", new Flag("a", "[1]")))
        .isEqualTo(Value.strings(List.of("1")));
  }

  @Test
  void nullGivesWayToTheDefaultUnlessTheVariableIsNullable() {
    File input = new File("x.tfvars", "a = null");

    assertThat(resolve("variable \"a\" { default = 1 }", input).isNull()).isTrue();
    assertThat(resolve("variable \"a\" {\n default = 1\n nullable = false\n}", input))
        .isEqualTo(Value.of(1));
  }

  @Test
  void aSecretStaysSensitiveThroughJson() throws IOException {
    VariableInput secret =
        json.readValue(json.writeValueAsString(new Secret("a", "hunter2")), VariableInput.class);

    assertThat(secret.toString()).doesNotContain("hunter2");
    assertThat(resolve("variable \"a\" {}", secret))
        .isEqualTo(Value.of("hunter2").withMark(Mark.SENSITIVE));
  }

  @Test
  void noMistakeShowsASensitiveValue() throws IOException {
    List<VariableInput> mistakes =
        List.of(
            new Flag("a", "[hunter2]"),
            new Flag("a", "[\"hunter2\""),
            new File("x.tfvars", "a = [\"hunter2\"]"),
            new File("x.tfvars", "a = \"hunter2"),
            new File("x.tfvars", "aa = \"hunter2\""),
            new File("x.json", "{\"a\": hunter2}"),
            new VariableInput.Json("a", json.readTree("[\"hunter2\"]")));

    assertThat(mistakes)
        .allSatisfy(
            input ->
                assertThatThrownBy(() -> resolve(SENSITIVE_LIST, input))
                    .isInstanceOf(DiagnosticsException.class)
                    .hasMessageNotContaining("hunter2"));
  }

  @Test
  void anUndeclaredNameIsRefusedInAFlagAndOnlyNotedInAFile() {
    Configuration configuration = load("variable \"region\" { default = 1 }");

    assertThatThrownBy(() -> VariableValues.resolve(configuration, List.of(new Flag("regoin", ""))))
        .hasMessageContaining("Did you mean \"region\"?");
    assertThat(
            VariableValues.resolve(
                    configuration,
                    List.of(new File("x.tfvars", "stray = 1"), new Environment("other", "")))
                .warnings())
        .map(Diagnostic::code)
        .containsExactly("undeclared-variable");
  }

  @Test
  void listsTheRequiredVariablesThatAreUnset() {
    Configuration configuration =
        load("variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" { default = null }");

    assertThat(VariableValues.unset(configuration, List.of(new Flag("a", ""))))
        .map(VariableConfig::name)
        .containsExactly("b");
  }

  private static Value resolve(String text, VariableInput input) {
    return Objects.requireNonNull(
        VariableValues.resolve(load(text), List.of(input)).values().get("a"));
  }

  private static Configuration load(String text) {
    return Configuration.load(new ConfigurationSnapshot(Map.of("main.tf", text)));
  }
}
