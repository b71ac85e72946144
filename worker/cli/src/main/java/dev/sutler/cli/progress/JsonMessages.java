package dev.sutler.cli.progress;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.terraform.render.StateJson;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * The output of {@code -json}: one message a line, in the envelope of Terraform's, after a version.
 */
public final class JsonMessages {
  private static final String FORMAT_VERSION = "1.3";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSXXX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** A run's error has a paragraph for each instance that failed, which starts with its address. */
  private static final Pattern NEXT_FAILURE =
      Pattern.compile("\n\n(?=[\\w-]+\\.[^\\s\\[]+(\\[.*)?: )");

  private static final Pattern HEADING = Pattern.compile("(?md)^(?=(?:Error|Warning): )");

  private final Consumer<String> out;
  private final String version;
  private boolean introduced;

  /** With {@code introduced}, another process has begun this output, and sent the version. */
  public JsonMessages(Consumer<String> out, String version, boolean introduced) {
    this.out = out;
    this.version = version;
    this.introduced = introduced;
  }

  /** A message to which the caller adds its type's own fields. */
  public static ObjectNode of(String type, Instant time, String text) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("@level", "info")
        .put("@message", text)
        .put("@module", "sutler.ui")
        .put("@timestamp", TIME.format(time))
        .put("type", type);
  }

  /** A message around one of the findings of {@code validate -json}. */
  public static ObjectNode diagnostic(JsonNode finding, Instant time) {
    boolean error = finding.path("severity").asText().equals("error");
    return of(
            "diagnostic",
            time,
            (error ? "Error: " : "Warning: ") + finding.path("summary").asText())
        .put("@level", error ? "error" : "warn")
        .set("diagnostic", finding);
  }

  /**
   * The diagnostics in text that was rendered for people. Without a heading, it has this severity.
   */
  public static List<ObjectNode> diagnostics(String severity, String text, Instant time) {
    List<ObjectNode> found = new ArrayList<>();
    for (String part :
        HEADING.splitAsStream(text.strip()).flatMap(NEXT_FAILURE::splitAsStream).toList()) {
      String[] lines = part.replaceFirst("^(Error|Warning): ", "").split("\n", 2);
      ObjectNode finding =
          JsonNodeFactory.instance
              .objectNode()
              .put(
                  "severity",
                  part.startsWith("Warning: ")
                      ? "warning"
                      : part.startsWith("Error: ") ? "error" : severity)
              .put("summary", lines[0])
              .put("detail", lines.length > 1 ? lines[1].strip() : "");
      found.add(diagnostic(finding, time));
    }
    return found;
  }

  public void send(ObjectNode message) {
    send(List.of(message));
  }

  /** Prints them in one write. */
  public synchronized void send(List<ObjectNode> messages) {
    StringBuilder lines = new StringBuilder();
    if (!introduced) {
      introduced = true;
      lines
          .append(
              of("version", Instant.now(), "Sutler " + version)
                  .put("sutler", version)
                  .put("terraform", StateJson.TERRAFORM_VERSION)
                  .put("ui", FORMAT_VERSION))
          .append('\n');
    }
    messages.forEach(message -> lines.append(message).append('\n'));
    if (!lines.isEmpty()) {
      out.accept(lines.toString());
    }
  }

  /** An instance's address, taken apart. Only {@code addr} is left of one with a secret masked. */
  static ObjectNode resource(String address) {
    try {
      return resource(InstanceAddress.parse(address));
    } catch (IllegalArgumentException masked) {
      return JsonNodeFactory.instance.objectNode().put("addr", address);
    }
  }

  static ObjectNode resource(InstanceAddress address) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("addr", address.toString())
            .put("module", address.module().isRoot() ? "" : address.module().toString())
            .put(
                "resource",
                address.mode().prefix() + address.type() + "." + address.name() + address.key())
            .put("implied_provider", address.type().split("_", 2)[0])
            .put("resource_type", address.type())
            .put("resource_name", address.name());
    if (address.key() instanceof InstanceKey.Index index) {
      return json.put("resource_key", index.value());
    }
    return json.put(
        "resource_key", address.key() instanceof InstanceKey.Name name ? name.value() : null);
  }
}
