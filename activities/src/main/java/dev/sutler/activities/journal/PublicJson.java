package dev.sutler.activities.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.activities.output.Masker;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;

/** Values as JSON that holds no secret. */
public final class PublicJson {

  private PublicJson() {}

  /**
   * The value without its marked parts: an attribute is left out and an element is null. A secret
   * that lost its mark, as when a provider echoes it into another attribute, is masked.
   */
  public static JsonNode of(Value value, Masker masker) {
    if (value.isMarked() || !value.isPresent()) {
      return NullNode.getInstance();
    }
    if (Types.isMapping(value.type())) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      value
          .attributes()
          .forEach(
              (name, part) -> {
                if (!part.isMarked()) {
                  object.set(masker.mask(name), of(part, masker));
                }
              });
      return object;
    }
    if (Types.isSequence(value.type())) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      value.elements().forEach(element -> array.add(of(element, masker)));
      return array;
    }
    if (value.type().equals(Type.BOOL)) {
      return ValueJson.write(value);
    }
    String text = value.type().equals(Type.STRING) ? value.asString() : value.asReal().toString();
    String masked = masker.mask(text);
    boolean asItIs =
        value.type().equals(Type.NUMBER) && masked.equals(text) && !value.asReal().isInfinite();
    return asItIs ? ValueJson.write(value) : TextNode.valueOf(masked);
  }
}
