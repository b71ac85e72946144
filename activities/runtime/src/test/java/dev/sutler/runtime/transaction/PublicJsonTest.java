package dev.sutler.runtime.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.value.Value;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicJsonTest {

  @ParameterizedTest
  @ValueSource(ints = {100, 639_000, 640_000, 1_400_000})
  void noPartOfAnEchoedSecretShowsHoweverLongItIs(int length) {
    byte[] bytes = new byte[length / 2];
    new Random(1).nextBytes(bytes);
    String secret = HexFormat.of().formatHex(bytes);
    Masker masker = new Masker().with(List.of(secret));

    JsonNode json =
        PublicJson.of(
            Value.object(Map.of("id", Value.of("web"), "echo", Value.of(secret))), masker);

    assertThat(json.toString().contains(secret.substring(0, 32))).isFalse();
    assertThat(json.get("id").asText()).isEqualTo("web");
  }
}
