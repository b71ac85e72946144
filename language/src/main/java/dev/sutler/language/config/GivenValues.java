package dev.sutler.language.config;

import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.body.Constants;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.Severity;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.files.ConfigurationFiles;
import dev.sutler.language.files.FileKind;
import dev.sutler.language.parser.JsonBodies;
import dev.sutler.language.parser.JsonExpressions;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value that wins for each variable, once all inputs are laid over one another. */
final class GivenValues {
  /** A value that is read only if it wins. {@code secret} says that its text must not be shown. */
  record Given(
      VariableInput origin, Supplier<Value> value, @Nullable SourceRange range, boolean secret) {}

  private final Map<String, VariableConfig> declared;
  private final Diagnostics diagnostics;
  private final Map<String, Given> winners = new HashMap<>();

  /** Throws the mistakes in the inputs, and leaves the warnings in {@code diagnostics}. */
  GivenValues(Configuration configuration, List<VariableInput> inputs, Diagnostics diagnostics) {
    this.declared = configuration.root().variables();
    this.diagnostics = diagnostics;
    inputs.stream().filter(VariableInput.Environment.class::isInstance).forEach(this::add);
    automaticFiles(configuration.snapshot()).forEach(this::add);
    inputs.stream()
        .filter(input -> !(input instanceof VariableInput.Environment))
        .forEach(this::add);
    diagnostics.throwIfErrors();
  }

  Optional<Given> of(VariableConfig variable) {
    return Optional.ofNullable(winners.get(variable.name()));
  }

  static Stream<VariableInput> automaticFiles(ConfigurationFiles files) {
    return files.list("").stream()
        .filter(name -> FileKind.of(name) == FileKind.AUTOMATIC_VARIABLES)
        .sorted(
            Comparator.comparing((String name) -> name.contains(".auto.tfvars"))
                .thenComparing(Text.ORDER))
        .map(name -> new VariableInput.File(name, files.read(name)));
  }

  private void add(VariableInput input) {
    if (input instanceof VariableInput.Environment environment) {
      addText(input, environment.name(), environment.text());
    } else if (input instanceof VariableInput.Flag flag) {
      addText(input, flag.name(), flag.text());
    } else if (input instanceof VariableInput.Secret secret) {
      addText(input, secret.name(), secret.text());
    } else if (input instanceof VariableInput.Json json) {
      addJson(json);
    } else if (input instanceof VariableInput.File file) {
      addFile(file);
    }
  }

  private void addText(VariableInput input, String name, String text) {
    boolean secret = input instanceof VariableInput.Secret;
    find(name, input, null)
        .ifPresent(
            variable ->
                winners.put(
                    name,
                    new Given(
                        input,
                        () -> {
                          Value value =
                              variable.parsesText()
                                  ? Constants.evaluate(
                                      Parser.parseExpression(
                                          new SourceFile(input.toString(), text)))
                                  : Value.of(text);
                          return secret ? value.withMark(Mark.SENSITIVE) : value;
                        },
                        null,
                        secret)));
  }

  private void addJson(VariableInput.Json json) {
    if (find(json.name(), json, null).filter(VariableConfig::isSecret).isPresent()) {
      diagnostics.error(
          "sensitive-literal",
          "Secret in a request",
          "Variable \"%s\" is sensitive or ephemeral, and a request stays in Temporal's history. Name a secret for it under \"secrets\" instead of giving it under \"variables\"."
              .formatted(json.name()),
          null);
    }
    winners.put(json.name(), new Given(json, () -> ValueJson.read(json.value()), null, false));
  }

  private void addFile(VariableInput.File file) {
    try {
      SourceFile source = new SourceFile(file.name(), file.text());
      addBody(file, source.isJson() ? jsonBody(source) : Parser.parseFile(source));
    } catch (DiagnosticsException e) {
      diagnostics.addAll((mayHoldSecrets() ? e.withoutSourceLines() : e).diagnostics());
    }
  }

  private static Body jsonBody(SourceFile source) {
    Diagnostics mistakes = new Diagnostics();
    Body body = JsonBodies.body(Parser.parseJson(source), mistakes);
    JsonBodies.refuseRepeated(body.attributes(), mistakes);
    for (Attribute attribute : body.attributes()) {
      mistakes.collect(() -> JsonExpressions.requireDistinctKeys(attribute.expression()));
    }
    mistakes.throwIfErrors();
    return body;
  }

  private void addBody(VariableInput.File file, Body body) {
    for (Attribute attribute : body.attributes()) {
      Expression expression = attribute.expression();
      if (find(attribute.name(), file, attribute.nameRange()).isPresent()) {
        winners.put(
            attribute.name(),
            new Given(file, () -> Constants.evaluate(expression), expression.range(), false));
      }
    }
    if (!body.blocks().isEmpty()) {
      throw DiagnosticsException.error(
          "invalid-variable-file",
          "Malformed variable file",
          "A variable file holds only lines of the form name = value. Variables are declared in .tf files.",
          body.blocks().get(0).header());
    }
  }

  private boolean mayHoldSecrets() {
    return declared.values().stream().anyMatch(VariableConfig::isSecret);
  }

  private Optional<VariableConfig> find(
      String name, VariableInput origin, @Nullable SourceRange range) {
    VariableConfig variable = declared.get(name);
    if (variable == null && !(origin instanceof VariableInput.Environment)) {
      Severity severity = origin instanceof VariableInput.File ? Severity.WARNING : Severity.ERROR;
      String detail =
          "No variable \"%s\" is declared, yet %s gives it a value. Declare it or remove the value.%s"
              .formatted(name, origin, Suggestions.didYouMean(name, declared.keySet()));
      // The name may be that of a sensitive variable, misspelt, so the line is never shown.
      diagnostics.add(
          new Diagnostic(
              severity, "undeclared-variable", "Undeclared variable", detail, range, true));
    }
    return Optional.ofNullable(variable);
  }
}
