package dev.sutler.terraform.step;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.terraform.advice.shell.CommandNeeds;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The text of an expression that is unknown in part, with a placeholder for each such part. */
final class PartialText {
  private final StepScope scope;
  private final Set<String> followed = new HashSet<>();

  PartialText(StepScope scope) {
    this.scope = scope;
  }

  String of(Expression expression) {
    return known(expression).orElseGet(() -> inParts(expression));
  }

  private Optional<String> known(Expression expression) {
    return new Diagnostics()
        .attempt(() -> scope.evaluate(expression))
        .filter(value -> value.isPresent() && value.type().equals(Type.STRING))
        .map(value -> value.deepUnmarked().asString());
  }

  private String inParts(Expression expression) {
    if (expression instanceof Expression.GetAttribute step
        && step.target() instanceof Expression.Variable root
        && root.name().equals("local")) {
      Attribute local = scope.locals().get(step.name());
      return local != null && followed.add(step.name())
          ? of(local.expression())
          : CommandNeeds.UNKNOWN;
    }
    if (expression instanceof Expression.Call call
        && call.name().equals("templatefile")
        && !call.arguments().isEmpty()) {
      return known(call.arguments().get(0)).flatMap(this::template).orElse(CommandNeeds.UNKNOWN);
    }
    List<Expression> parts = expression.children();
    if (parts.isEmpty()
        || expression instanceof Expression.GetAttribute
        || expression instanceof Expression.Index) {
      return CommandNeeds.UNKNOWN;
    }
    if (expression instanceof Expression.Conditional choice) {
      return of(choice.whenTrue()) + "\n" + of(choice.whenFalse());
    }
    return parts.stream()
        .map(this::of)
        .collect(Collectors.joining(expression instanceof Expression.Template ? "" : " "));
  }

  /** A template's own variables mean nothing in this scope, and so become placeholders. */
  private Optional<String> template(String path) {
    if (!followed.add("/" + path)) {
      return Optional.empty();
    }
    try {
      String text =
          scope.functions().find("file").orElseThrow().call(List.of(Value.of(path))).asString();
      return new Diagnostics()
          .attempt(() -> Parser.parseTemplate(new SourceFile("template", text)))
          .map(this::of);
    } catch (ValueException unreadable) {
      return Optional.empty();
    }
  }
}
