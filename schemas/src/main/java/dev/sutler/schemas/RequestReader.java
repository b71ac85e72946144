package dev.sutler.schemas;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a {@link RunRequest} field by field, so that a caller hears of every mistake at once. */
final class RequestReader {

  private RequestReader() {}

  static RunRequest read(@Nullable JsonNode json) {
    Fields fields = Fields.of("request", json);
    String stack = fields.plainName("stack");
    if (!fields.has("stack")) {
      fields.problem("stack", "is required");
    }
    Source source = source(fields);
    Map<String, JsonNode> variables = fields.values("variables");
    Map<String, String> secrets =
        secrets(fields, variables == null ? Set.of() : variables.keySet());
    Approval approval = fields.choice("approval", Approval.class);
    boolean repair = fields.flag("repair");
    List<String> targets = fields.texts("targets");
    List<String> replace = fields.texts("replace");
    String correlationId = fields.text("correlationId");
    String actor = fields.text("actor");
    fields.finish();
    return new RunRequest(
        requireNonNull(stack),
        source,
        variables,
        secrets,
        approval,
        repair,
        targets,
        replace,
        correlationId,
        actor);
  }

  private static @Nullable Map<String, String> secrets(Fields request, Set<String> variables) {
    Map<String, String> secrets = request.textsByName("secrets");
    if (secrets != null) {
      secrets.forEach(
          (variable, secret) -> {
            if (!PlainName.matches(secret)) {
              request.problem("secrets." + variable, PlainName.RULE);
            }
            if (variables.contains(variable)) {
              request.problem("secrets." + variable, "is also in \"variables\"; give it once");
            }
          });
    }
    return secrets;
  }

  private static @Nullable Source source(Fields request) {
    Fields fields = request.nested("source");
    if (fields == null) {
      return null;
    }
    if (Stream.of("catalog", "git", "files", "upload").filter(fields::has).count() != 1) {
      request.problem("source", "must have exactly one of catalog, git and files");
      return null;
    }
    Source source = sourceOfItsKind(fields);
    fields.refuseOthers();
    return source;
  }

  /** A field of the wrong type reads as empty here; its problem is noted and ends the reading. */
  private static Source sourceOfItsKind(Fields fields) {
    if (fields.has("catalog")) {
      return new Source.Catalog(requireNonNullElse(fields.plainName("catalog"), ""));
    }
    if (fields.has("git")) {
      return new Source.Git(
          requireNonNullElse(fields.text("git"), ""), fields.text("ref"), fields.text("path"));
    }
    if (fields.has("files")) {
      return new Source.Inline(requireNonNullElse(fields.textsByName("files"), Map.of()));
    }
    return new Source.Upload(requireNonNullElse(fields.text("upload"), ""));
  }
}
