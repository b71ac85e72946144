package dev.sutler.language.value;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 200, edgeCases = EdgeCasesMode.NONE)
class ValuePropertiesTest {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  record Row(Value value, Type type, List<Marks.AtPath> marks) {}

  /** The digits that a power of two shows can read back as its lower neighbour. */
  @Example
  void powersOfTwoAreStoredExactly() throws IOException {
    for (int exponent = -200; exponent <= 200; exponent++) {
      Value power = Value.of(Real.ofDouble(Math.scalb(1.0, exponent)));

      Value stored = MAPPER.readValue(MAPPER.writeValueAsString(power), Value.class);

      assertThat(stored.asReal()).isEqualByComparingTo(power.asReal());
      assertThat(stored).hasToString(power.toString());
    }
  }

  @Property(seed = "1")
  void aPlainMapperStoresEverything(@ForAll("values") Value value) throws IOException {
    Row row = new Row(value, value.type(), Marks.byPath(value));

    assertThat(MAPPER.readValue(MAPPER.writeValueAsString(row), Row.class)).isEqualTo(row);
  }

  @Example
  void aPlainMapperStoresAStringLongerThanItWouldRead() throws IOException {
    Value value = Value.of(("x".repeat((1 << 20) - 1) + "\uD83D\uDE80").repeat(20));

    assertThat(MAPPER.readValue(MAPPER.writeValueAsBytes(value), Value.class).equals(value))
        .isTrue();
  }

  @Property(seed = "2")
  void marksComeOffAndGoBackOnByPath(@ForAll("values") Value value) {
    assertThat(value.deepUnmarked().deepMarks()).isEmpty();
    assertThat(Marks.apply(value.deepUnmarked(), Marks.byPath(value))).isEqualTo(value);
  }

  @Property(seed = "3")
  void stateJsonKeepsValueAndType(@ForAll("knownValues") Value value) {
    assertThat(ValueJson.read(ValueJson.write(value, Type.DYNAMIC), Type.DYNAMIC)).isEqualTo(value);
  }

  @Property(seed = "4")
  void numbersReadBackFromTheirDigits(@ForAll long top, @ForAll int bottom) {
    Real quotient = Real.of(BigDecimal.valueOf(top)).divide(Real.of(2L * bottom + 1));

    assertThat(Real.parse(quotient.toString()).orElseThrow()).isEqualByComparingTo(quotient);
  }

  @Property(seed = "5")
  void doublePrecisionRoundsAsTheHardwareDoes(@ForAll double left, @ForAll double right) {
    assertThat(Real.ofDouble(left / 3).add(Real.ofDouble(right / 7)).toDouble())
        .isEqualTo(left / 3 + right / 7);
  }

  @Provide
  Arbitrary<Value> knownValues() {
    return values().filter(Value::isWhollyKnown).map(Value::deepUnmarked);
  }

  @Provide
  Arbitrary<Value> values() {
    Arbitrary<Value> leaves =
        Arbitraries.oneOf(
            Arbitraries.strings().withChars("ae\u0301\"\\\n").ofMaxLength(4).map(Value::of),
            Arbitraries.integers()
                .map(number -> Value.of(Real.of(BigDecimal.valueOf(number)).divide(Real.of(7)))),
            Arbitraries.of(
                Value.of(true),
                Value.of(3),
                Value.ofNull(),
                Value.nullOf(Type.list(Type.BOOL)),
                Value.unknown(),
                Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix("i-"))));
    return Arbitraries.oneOf(leaves, containing(leaves), containing(containing(leaves)));
  }

  private static Arbitrary<Value> containing(Arbitrary<Value> parts) {
    return Combinators.combine(parts, parts, Arbitraries.integers().between(0, 5))
        .as(
            (one, other, kind) ->
                List.of(
                        Value.tuple(List.of(one, other.withMark(Mark.SENSITIVE))),
                        Value.object(Map.of("list", one, "marked", other)).withMark(Mark.EPHEMERAL),
                        Value.list(one.type(), List.of(one, one)),
                        Value.set(one.type(), List.of(one)),
                        Value.map(one.type(), Map.of("k", one.withMark(Mark.SENSITIVE))),
                        Value.list(one.type(), List.of()))
                    .get(kind));
  }
}
