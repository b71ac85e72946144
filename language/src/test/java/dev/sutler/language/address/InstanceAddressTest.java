package dev.sutler.language.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstanceAddressTest {
  private final ObjectMapper json = new ObjectMapper();

  @Property(seed = "1", tries = 500)
  void anyKeySurvivesItsTextForm(@ForAll String key) {
    InstanceAddress address =
        BlockAddress.managed("t", "a").instance(InstanceKey.of(key + "$${\"\\%{"));

    assertThat(InstanceAddress.parse(address.toString())).isEqualTo(address);
  }

  @Test
  void sortsAsTerraformDoes() {
    List<String> ordered =
        List.of(
            "data.z.z",
            "t.a",
            "t.a[2]",
            "t.a[10]",
            "t.a[\"1\"]",
            "t.b",
            "module.b[0].t.a",
            "module.a.module.a.t.a");

    assertThat(
            ordered.stream()
                .sorted()
                .map(InstanceAddress::parse)
                .sorted()
                .map(InstanceAddress::toString))
        .containsExactlyElementsOf(ordered);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "web", "t.a[blue]", "t.a[-1]", "t.a.id", "module.a", "t.a[\"\\q\"]"})
  void refusesWhatIsNoAddress(String text) {
    assertThatThrownBy(() -> InstanceAddress.parse(text))
        .hasMessageContaining("is not a valid address");
  }

  record Stored(
      InstanceAddress instance,
      BlockAddress block,
      InstanceKey key,
      ModuleInstance module,
      Map<InstanceAddress, Integer> byAddress) {}

  @Test
  void isTextInJson() throws IOException {
    String text =
        """
        {"instance":"module.m[1].t.a[0]","block":"t.a","key":"[0]","module":"","byAddress":{"t.a":1}}""";

    assertThat(json.writeValueAsString(json.readValue(text, Stored.class))).isEqualTo(text);
  }
}
