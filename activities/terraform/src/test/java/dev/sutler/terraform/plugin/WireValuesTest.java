package dev.sutler.terraform.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.sutler.language.value.NumberRange;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.terraform.plugin.PluginProtocol.DynamicValue;
import dev.sutler.terraform.plugin.PluginProtocol.RawState;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WireValuesTest {
  private static Value across(Value value, Type schema) {
    return WireValues.read(
        WireValues.parse(DynamicValue.parser(), WireValues.write(value, schema).toByteString()),
        schema);
  }

  private static String hex(Value value, Type schema) {
    return HexFormat.of().formatHex(MsgpackWriter.write(value, schema).toByteArray());
  }

  @Property(seed = "1", tries = 300)
  void numbersOfAnyWidthSurvive(@ForAll long digits, @ForAll byte scale, @ForAll double fraction) {
    for (Value number :
        List.of(Value.of(BigDecimal.valueOf(digits, scale)), Value.of(Real.ofDouble(fraction)))) {
      assertThat(across(number, Type.NUMBER)).isEqualTo(number);
    }
  }

  @Test
  void unknownsKeepTheirTypesAndRefinements() {
    Refinements range = Refinements.NONE.withRange(new NumberRange(Real.of(1), Real.of(9)));
    Value value =
        Value.tuple(
            List.of(
                Value.unknown(),
                Value.unknown(Type.STRING, Refinements.NOT_NULL.withPrefix("a-")),
                Value.unknown(Type.NUMBER, range),
                Value.unknown(Type.set(Type.BOOL), Refinements.NOT_NULL.withLength(1, 3)),
                Value.nullOf(Type.map(Type.STRING))));
    assertThat(across(value, Type.DYNAMIC)).isEqualTo(value);
  }

  @Test
  void unknownsAreTheExtensionsThatProvidersExpect() {
    Refinements tooLong = Refinements.NOT_NULL.withPrefix("x".repeat(2000));
    assertThat(hex(Value.unknown(Type.STRING, Refinements.NOT_NULL), Type.STRING))
        .isEqualTo("c7030c8101c2");
    assertThat(hex(Value.unknown(Type.STRING, tooLong), Type.STRING)).isEqualTo("d40000");
  }

  @Test
  void storedStateHasTypesOnlyWhereTheSchemaIsDynamic() {
    Value stored = Value.object(Map.of("any", Value.of(1), "dropped", Value.of("a")));
    RawState raw = WireValues.rawState(stored, Type.object(Map.of("any", Type.DYNAMIC)));
    assertThat(TestPlugins.json(raw.getJson()))
        .isEqualTo(TestPlugins.json("{'any': {'value': 1, 'type': 'number'}, 'dropped': 'a'}"));
  }

  @Test
  void dataOfAnotherShapeIsRefused() {
    ByteString text = MsgpackWriter.write(Value.of("abc"), Type.STRING);
    assertThatThrownBy(() -> MsgpackReader.read(text, Type.list(Type.STRING)))
        .isInstanceOf(ValueException.class);
    assertThatThrownBy(() -> MsgpackReader.read(text.substring(0, 2), Type.STRING))
        .isInstanceOf(ValueException.class);
  }
}
