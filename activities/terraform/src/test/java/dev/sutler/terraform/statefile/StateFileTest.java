package dev.sutler.terraform.statefile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.schemas.Json;
import dev.sutler.terraform.provider.ProviderSchema;
import dev.sutler.terraform.provider.ResourceSchema;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateFileTest {
  private static final Map<String, ResourceSchema> TYPES =
      Map.of(
          "cloud_vm",
          new ResourceSchema(
              2,
              BlockSchema.of(
                  Map.of(
                      "id", AttributeSchema.computed(Type.STRING),
                      "extra", AttributeSchema.optional(Type.DYNAMIC),
                      "password", AttributeSchema.optional(Type.STRING).asSensitive(),
                      "tags", AttributeSchema.optional(Type.map(Type.STRING))))));
  private static final SchemaLookup SCHEMAS =
      provider ->
          new ProviderSchema(BlockSchema.of(Map.of()), TYPES, Map.of(), TYPES, Map.of(), Map.of());

  private final List<String> warnings = new ArrayList<>();
  private String text;

  @BeforeEach
  void load() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("everything.tfstate")) {
      text = new String(in.readAllBytes(), UTF_8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void writesBackAllThatItReadHoweverItWasSaved(String encoding) throws IOException {
    byte[] saved = ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));

    assertThat(written(StateFile.read("f", saved, SCHEMAS, warnings::add))).isEqualTo(tree(text));
    assertThat(warnings).isEmpty();
  }

  @Test
  void takesEitherRegistrysNameForAProvider() throws IOException {
    assertThat(written(read(text.replace("terraform.io", "opentofu.org")))).isEqualTo(tree(text));
  }

  @Test
  void marksWhatOnlyTheSchemaCallsSensitive() {
    StateFile file = read(text.replace("sensitive_attributes", "unheard_of"));

    assertThat(SecretValues.in(file.state().instances().get(2).attributes()))
        .containsExactly("hunter2");
  }

  @Test
  void keepsAnAttributeThatTheProviderHasDropped() throws IOException {
    String edited = text.replace("\"id\": \"w1\"", "\"id\": \"w1\", \"dropped\": true");

    assertThat(written(read(edited))).isEqualTo(tree(edited));
  }

  @Test
  void saysWhatStaysBehindAndTaintsWhatIsUnfinished() throws IOException {
    Instance busy =
        read(text)
            .state()
            .instances()
            .get(1)
            .withStatus(InstanceStatus.PROVISIONING)
            .withProvisioning(
                Provisioning.NONE.withCaptured("a", Value.of("b")).withHostKey("h:22", "k"));

    JsonNode json = written(new StateFile("l", 1, new State(List.of(busy), Map.of())));

    assertThat(json.at("/resources/0/instances/0/status").asText()).isEqualTo("tainted");
    assertThat(warnings).hasSize(3).allMatch(warning -> warning.endsWith(": cloud_vm.old[0]."));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          "version": 4          | "version": 3           | format version 3
          "version": 4          | "encrypted_data": "x"  | encrypted
          "version": 4          | "format_version": "1"  | show -json
          "serial": 7           | "serial": -1           | at serial: it must be a whole number
          "password": "hunter2" | "password": hunter2    | not valid JSON at line 31
          "password": "hunter2" | "password": ["hunter2"] | resources[2].instances[0].attributes
          "deposed": "00c0ffee" | "deposed": ""          | is there twice
          "status": "tainted"   | "status": "odd"        | resources[2].instances[0].status
          "name": "old"         | "name": "old[1]"       | at resources[1]:
          "private": "bnVsbA==" | "private": "!"         | must be Base64
          "type": "cloud_vm"    | "type": "cloud_db"     | acme/cloud has no cloud_db
          "attributes":         | "attributes_flat":     | -refresh-only
          ["set", "number"]     | ["heap", "number"]     | outputs.ports.type
          """)
  void namesTheMistakeAndNoSecret(String right, String wrong, String message) {
    assertThatThrownBy(() -> read(text.replace(right, wrong)))
        .isInstanceOf(NonRetryableException.class)
        .hasMessageContainingAll("site.tfstate", message)
        .hasMessageNotContaining("hunter2");
  }

  private StateFile read(String content) {
    return StateFile.read("site.tfstate", content.getBytes(UTF_8), SCHEMAS, warnings::add);
  }

  private JsonNode written(StateFile file) throws IOException {
    return tree(file.write(SCHEMAS, warnings::add));
  }

  private static JsonNode tree(String json) throws IOException {
    return Json.newMapper().readTree(json);
  }
}
