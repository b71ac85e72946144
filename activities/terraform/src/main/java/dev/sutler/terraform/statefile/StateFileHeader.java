package dev.sutler.terraform.statefile;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.schemas.Json;
import java.io.IOException;

/** Tells a state file of version 4 from the other things that are taken for one. */
final class StateFileHeader {
  private static final String PULL = "Get the state with `terraform state pull`.";
  private static final ObjectMapper JSON =
      Json.newMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);

  static {
    // An attribute may hold a whole file.
    JSON.getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
  }

  private StateFileHeader() {}

  static StateFileField open(String name, byte[] content) {
    JsonNode json = parse(name, content);
    if (json.isMissingNode()) {
      throw refusal(name, "is empty", PULL);
    }
    if (json.has("encrypted_data")) {
      throw refusal(name, "is encrypted by OpenTofu", "`tofu state pull` prints it decrypted.");
    }
    if (json.has("format_version")) {
      throw refusal(name, "is the output of `show -json`, which is not a state file", PULL);
    }
    if (json.has("backend") && !json.has("resources")) {
      throw refusal(name, "only says where Terraform's backend is", PULL);
    }
    JsonNode version = json.path("version");
    if (!version.isInt()) {
      throw refusal(name, "is not a state file, as it has no number at \"version\"", PULL);
    }
    if (version.intValue() != StateFile.VERSION) {
      throw refusal(
          name,
          "has format version %s, and Sutler reads version %d"
              .formatted(version, StateFile.VERSION),
          version.intValue() < StateFile.VERSION
              ? "An apply with Terraform 0.13 upgrades it."
              : "Look for a newer Sutler.");
    }
    return new StateFileField(name, "", json);
  }

  /** Jackson finds the encoding, and passes over a byte order mark. */
  private static JsonNode parse(String name, byte[] content) {
    try {
      return JSON.readTree(content);
    } catch (IOException e) {
      // The parser's own message quotes the text, which may be secret.
      String place =
          e instanceof JsonProcessingException syntax && syntax.getLocation() != null
              ? " at line %d, column %d"
                  .formatted(syntax.getLocation().getLineNr(), syntax.getLocation().getColumnNr())
              : "";
      throw refusal(name, "is damaged or is not a state file: it is not valid JSON" + place, PULL);
    }
  }

  private static NonRetryableException refusal(String name, String problem, String remedy) {
    return new NonRetryableException(
        "%s %s.\nNothing was changed. %s".formatted(name, problem, remedy));
  }
}
