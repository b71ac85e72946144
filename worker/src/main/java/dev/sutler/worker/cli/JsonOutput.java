package dev.sutler.worker.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.worker.terminal.Terminal;

/** The JSON that commands put together themselves. */
final class JsonOutput {
  private JsonOutput() {}

  static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  static void print(JsonNode json, Terminal terminal) {
    terminal.json(json.toPrettyString() + "\n");
  }
}
