package dev.sutler.runtime.transaction;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;

/** Values as JSON that holds no secret. */
public final class PublicJson {

  /** No event and no run's result has room for a text of this length. */
  private static final int TOO_LONG = 640_000;

  /**
   * Takes the place of such a text, and like it is dropped whole. Searching all of the text would
   * hold the store's write lock for seconds, and searching a part would miss a longer secret.
   */
  private static final TextNode NO_ROOM = TextNode.valueOf(" ".repeat(TOO_LONG));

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
    if (text.length() >= TOO_LONG) {
      return NO_ROOM;
    }
    String masked = masker.mask(text);
    boolean asItIs =
        value.type().equals(Type.NUMBER) && masked.equals(text) && !value.asReal().isInfinite();
    return asItIs ? ValueJson.write(value) : TextNode.valueOf(masked);
  }
}
