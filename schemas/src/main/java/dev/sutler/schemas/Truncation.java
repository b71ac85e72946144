package dev.sutler.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cuts a JSON object down to a size, keeping each of its fields and that field's type. */
final class Truncation {

  private Truncation() {}

  /** Halves the largest field until the object fits, and then says {@code truncated} in it. */
  static void fit(ObjectNode object, int bytes) {
    while (size(object) > bytes) {
      object.put("truncated", true);
      Map.Entry<String, JsonNode> largest =
          Collections.max(
              object.properties(), Comparator.comparing(field -> size(field.getValue())));
      JsonNode half = halved(largest.getValue());
      if (half.equals(largest.getValue())) {
        return;
      }
      object.set(largest.getKey(), half);
    }
  }

  static int size(JsonNode json) {
    return json.toString().getBytes(UTF_8).length;
  }

  private static JsonNode halved(JsonNode json) {
    if (json.isArray()) {
      ArrayNode firstHalf = JsonNodeFactory.instance.arrayNode();
      json.valueStream().limit(json.size() / 2).forEach(firstHalf::add);
      return firstHalf;
    }
    if (json instanceof ObjectNode object) {
      return smallestMembers(object, size(object) / 2);
    }
    if (json.isTextual()) {
      String text = json.asText();
      int half = text.codePointCount(0, text.length()) / 2;
      return TextNode.valueOf(text.substring(0, text.offsetByCodePoints(0, half)));
    }
    return json;
  }

  /** Members go whole, the largest first: half of a value would pass for a true one. */
  private static ObjectNode smallestMembers(ObjectNode object, int bytes) {
    Map<String, Integer> sizes = new LinkedHashMap<>();
    object.forEachEntry((name, value) -> sizes.put(name, name.length() + size(value) + 4));
    List<String> kept = new ArrayList<>();
    int used = 0;
    for (Map.Entry<String, Integer> member :
        sizes.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
      used += member.getValue();
      if (used <= bytes && kept.size() < object.size() - 1) {
        kept.add(member.getKey());
      }
    }
    return object.deepCopy().retain(new HashSet<>(kept));
  }
}
