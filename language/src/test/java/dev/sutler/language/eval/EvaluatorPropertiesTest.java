package dev.sutler.language.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.value.Equality;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class EvaluatorPropertiesTest {
  private static final Evaluator EVALUATOR =
      Expressions.evaluator(Path.of("").toAbsolutePath(), FunctionContext.Phase.PLAN);

  @Property(seed = "1", tries = 500)
  void whatAPlanKnowsStaysTrueOnceEverythingIsKnown(
      @ForAll("numbers") String source, @ForAll("inputs") Value input) {
    Value planned = evaluate(source, Value.unknown(input.type()));
    Value applied = evaluate(source, input);

    assertThat(Equality.of(planned, applied)).isNotEqualTo(Value.of(false));
  }

  @Property(seed = "2", tries = 500)
  void aMarkChangesNoResult(@ForAll("numbers") String source, @ForAll("inputs") Value input) {
    assertThat(evaluate(source, input.withMark(Mark.SENSITIVE)).deepUnmarked())
        .isEqualTo(evaluate(source, input));
  }

  @Property(seed = "3", tries = 500)
  void aResultThatDependsOnASecretIsSensitive(
      @ForAll("numbers") String source,
      @ForAll("inputs") Value one,
      @ForAll("inputs") Value other) {
    Value first = evaluate(source, one.withMark(Mark.SENSITIVE));
    Value second = evaluate(source, other.withMark(Mark.SENSITIVE));

    assertThat(first.has(Mark.SENSITIVE) || first.equals(second)).isTrue();
  }

  @Property(seed = "4", tries = 300)
  void encodingsGiveBackWhatTheyWereGiven(@ForAll("texts") String text) {
    Value value = Value.object(Map.of("k" + text, Value.of(text)));

    assertThat(evaluate("jsondecode(jsonencode(x))", value)).isEqualTo(value);
    assertThat(evaluate("yamldecode(yamlencode(x))", value)).isEqualTo(value);
  }

  @Property(seed = "5", tries = 1000)
  void anyTextIsDecodedAsYamlOrRefusedWithADiagnostic(@ForAll("texts") String text) {
    Optional<Value> decoded;
    try {
      decoded = Optional.of(evaluate("yamldecode(x)", Value.of(text)));
    } catch (DiagnosticsException refusal) {
      decoded = Optional.empty();
    }

    assertThat(evaluate("can(yamldecode(x))", Value.of(text)).asBool())
        .isEqualTo(decoded.isPresent());
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ab1é \n\t\r\"'\\#:-[]{},&*!|>%?").ofMaxLength(120);
  }

  @Provide
  Arbitrary<Value> inputs() {
    return Arbitraries.longs().between(-3, 3).map(number -> Value.of(number.longValue()));
  }

  /** Expressions in x that always give a number. */
  @Provide
  Arbitrary<String> numbers() {
    Arbitrary<String> forms =
        Arbitraries.of(
            "(A + B)",
            "(A * B)",
            "max(A, B)",
            "(A < B ? 1 : 2)",
            "(A >= 1 ? B : 0)",
            "(A == B ? 0 : 3)",
            "length(toset([A, B]))",
            "length(\"n-${A}\")",
            "length([for v in [A, B] : v if v > 0])",
            "lookup({ a = A }, \"a\", B)",
            "sum(concat([A], [B]))");
    return Arbitraries.recursive(
        () -> Arbitraries.of("x", "x", "0", "2"),
        part ->
            Combinators.combine(forms, part, part)
                .as((form, a, b) -> form.replace("A", a).replace("B", b)),
        1,
        3);
  }

  private static Value evaluate(String source, Value x) {
    return EVALUATOR.with(Map.of("x", x)).evaluate(Expressions.parse(source));
  }
}
