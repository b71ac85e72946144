package dev.sutler.language.value;

import static dev.sutler.language.eval.Expressions.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ConversionTest {
  private static final Type DISKS =
      Type.map(
          Type.list(
              Type.object(
                  Map.of("size", Type.NUMBER, "tags", Type.set(Type.STRING)), Set.of("tags"))));

  @Test
  void fillsOptionalAttributesAndDropsOthers() {
    Value converted =
        Conversion.convert(evaluate("{ web = [{ size = \"8\", spare = 1 }], db = [] }"), DISKS);

    assertThat(converted.type()).isEqualTo(Types.withoutOptional(DISKS));
    assertThat(converted).hasToString("{\"db\" = [], \"web\" = [{\"size\" = 8, \"tags\" = null}]}");
  }

  @Test
  void keepsMarksAndUnknownsInPlace() {
    Value given =
        evaluate("{ web = [{ size = sensitive(8) }, { size = terraform_data.seed.id }] }");

    assertThat(Conversion.convert(given, DISKS))
        .hasToString(
            "{\"web\" = [{\"size\" = (sensitive value), \"tags\" = null}, {\"size\" = (known after apply), \"tags\" = null}]}");
  }

  @Test
  void namesThePathToWhatDoesNotFit() {
    Value wrong = evaluate("{ web = [{ size = 1 }, { size = [] }] }");
    Value incomplete = evaluate("{ web = [{}] }");

    assertThatThrownBy(() -> Conversion.convert(wrong, DISKS))
        .hasMessage("at .web[1].size, a number is needed, but this is a tuple");
    assertThatThrownBy(() -> Conversion.convert(incomplete, DISKS))
        .hasMessage("at .web[0], the object lacks the required attribute \"size\"");
  }
}
