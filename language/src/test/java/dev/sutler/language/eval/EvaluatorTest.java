package dev.sutler.language.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluatorTest {
  @Test
  void scopeSeesTheLeadingAttributesAndSaysHowManyItUsed() {
    List<String> asked = new ArrayList<>();
    Scope scope =
        reference -> {
          asked.add(reference.root() + reference.attributes());
          return new Scope.Resolved(Expressions.evaluate("{ sizes = [{ gb = 8 }] }"), 1);
        };

    Value value =
        new Evaluator(scope, Functions.NONE)
            .evaluate(Expressions.parse("[for v in var.disk.sizes : v.gb]"));

    assertThat(value).isEqualTo(Value.tuple(List.of(Value.of(8))));
    assertThat(asked).containsExactly("var[disk, sizes]");
  }

  @Test
  void reportsEveryMistakeAtItsOwnPlace() {
    assertThat(mistakes("[1 + \"x\", uper(\"a\"), substr(\"a\", 0.5, 1), { port = 1 }.prot]"))
        .extracting(mistake -> mistake.range().text(), Diagnostic::code)
        .containsExactly(
            tuple("\"x\"", "wrong-type"),
            tuple("uper", "unknown-function"),
            tuple("0.5", "invalid-argument"),
            tuple("{ port = 1 }.prot", "unknown-attribute"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      uper("a")                    | Did you mean "upper"?
      { port = 1 }.prot            | Did you mean "port"?
      [1, 2][2]                    | its indexes are 0 to 1
      substr("a")                  | substr(string, offset, length)
      join(",", ["a", []])         | At [1], a string is needed
      cidrhost("10.0.0.0", 1)      | The argument is "10.0.0.0"
      """)
  void saysWhatIsWrong(String source, String explanation) {
    assertThat(mistakes(source).get(0).detail()).contains(explanation);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "secret + 1",
        "tonumber(secret)",
        "{ a = 1 }[secret]",
        "{ (secret) = 1 }.hunter",
        "regex(\"${secret}(\", \"\")",
        "jsondecode(secret)",
        "yamldecode(\"[${secret}\")",
        "convert({ (secret) = secret }, map(number))",
        "file(secret)",
        "timeadd(secret, secret)",
        "format(\"%d\", secret)",
        "true ? { (secret) = 1 } : 1",
        "{ for v in [secret, secret] : v => 1 }",
        "{ for v in toset([secret]) : v => tonumber(v) }",
        "transpose({ (secret) = 1 })",
        "transpose({ (secret) = [null] })",
        "try(tobool(secret))",
        "[for v in toset([secret]) : templatestring(template, { v = v })]",
        "max(split(\",\", secret)...)",
        "templatestring(template, { v = secret })",
        "true ? [{ (secret) = 1 }] : 1"
      })
  void errorsNeverShowAMarkedValue(String source) {
    Evaluator evaluator =
        Expressions.evaluator(Path.of("").toAbsolutePath(), FunctionContext.Phase.PLAN)
            .with(
                Map.of(
                    "secret",
                    Value.of("hunter2").withMark(Mark.SENSITIVE),
                    "template",
                    Value.of("${tonumber(v)}")));
    Expression expression = Expressions.parse(source);

    assertThatThrownBy(() -> evaluator.evaluate(expression))
        .isInstanceOf(DiagnosticsException.class)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      try(var.undeclared, 1)                                    | reference-not-allowed
      can(provider::aws::arn_parse("a"))                        | unsupported-function
      try(indent(2000000000, "a"), 1)                           | too-large
      format("%999999999d", 1)                                  | too-large
      tonumber("1e999999999")                                   | too-large
      setproduct(range(1000), range(1000), range(1000))         | too-large
      [for l in [range(1000)] : [for m in [[for a in l : l]] : [for b in l : m]]] | too-large
      """)
  void refusesWhatItCannotDoEvenInsideTry(String source, String code) {
    assertThat(mistakes(source)).extracting(Diagnostic::code).containsExactly(code);
  }

  @Test
  void refusesYamlWhoseAliasesMultiplyPastTheLimit() {
    StringBuilder yaml = new StringBuilder("- &a0 x");
    for (int i = 0; i < 60; i++) {
      yaml.append("\\n- &a%s [*a%s, *a%s]".formatted(i + 1, i, i));
    }

    assertThat(mistakes("yamldecode(\"" + yaml + "\")"))
        .extracting(Diagnostic::code)
        .containsExactly("too-large");
  }

  @Test
  void reportsATemplatesMissingVariableEvenInALoopOverNothing() {
    assertThat(
            mistakes(
                    "[for t in [\"%%{ for v in [] }$${v}$${port}%%{ endfor }\"] : templatestring(t, {})]")
                .get(0)
                .detail())
        .contains("no variable \"port\"");
  }

  @Test
  void constantsAllowNoCalls() {
    Expression call = Expressions.parse("try(1)");

    assertThatThrownBy(() -> Evaluator.constants().evaluate(call))
        .hasMessageContaining("Function call not allowed");
  }

  private static List<Diagnostic> mistakes(String source) {
    return catchThrowableOfType(DiagnosticsException.class, () -> Expressions.evaluate(source))
        .diagnostics();
  }
}
