package dev.sutler.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.cli.terminal.Terminal;

/** The JSON that commands put together themselves. */
public final class JsonOutput {
  private JsonOutput() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static void print(JsonNode json, Terminal terminal) {
    terminal.json(json.toPrettyString() + "\n");
  }
}
