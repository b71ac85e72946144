package dev.sutler.language.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** JSON text, byte for byte as {@code jsonencode} writes it and as {@code jsondecode} reads it. */
public final class JsonText {
  private static final String ESCAPED = "\b\f\n\r\t\\\"";
  private static final String ESCAPES = "bfnrt\\\"";
  private static final String UNSAFE_IN_HTML = "<>&\u2028\u2029";
  // An escaped backslash, a whole pair, or half of one.
  private static final Pattern SURROGATE_ESCAPE =
      Pattern.compile(
          "\\\\(?:\\\\|u[dD][89abAB]\\p{XDigit}{2}\\\\u[dD][c-fC-F]\\p{XDigit}{2}|(u[dD][89a-fA-F]\\p{XDigit}{2}))");

  private JsonText() {}

  /** Compact JSON for a wholly known value, whatever its marks. */
  public static String write(Value value) {
    StringBuilder json = new StringBuilder();
    write(value, json);
    return json.toString();
  }

  /**
   * Reads one JSON value by its implied type, with every digit.
   *
   * @throws ValueException with the place of the mistake, and none of the text
   */
  public static Value read(String text) {
    try (JsonParser in = Parsers.FACTORY.createParser(withoutHalfPairs(text))) {
      if (in.nextToken() == null) {
        throw new ValueException("the text is empty, and so is not JSON");
      }
      Value value = read(in, 0);
      if (in.nextToken() != null) {
        throw new ValueException("more text follows the JSON value");
      }
      return value;
    } catch (IOException failure) {
      String place =
          failure instanceof JsonProcessingException syntax && syntax.getLocation() != null
              ? " at line "
                  + syntax.getLocation().getLineNr()
                  + ", column "
                  + syntax.getLocation().getColumnNr()
              : "";
      // The parser's own message quotes the text, which may be secret.
      throw new ValueException("the text is not valid JSON" + place);
    }
  }

  /** The parser refuses half a surrogate pair in a key, where Terraform reads U+FFFD. */
  private static String withoutHalfPairs(String text) {
    return SURROGATE_ESCAPE
        .matcher(text)
        .replaceAll(found -> found.group(1) == null ? "$0" : "\\\\ufffd");
  }

  private static Value read(JsonParser in, int depth) throws IOException {
    Limits.checkDepth(depth);
    return switch (in.currentToken()) {
      case START_ARRAY -> {
        List<Value> elements = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(in, depth + 1));
          Limits.checkElements(elements.size());
        }
        yield Value.tuple(elements);
      }
      case START_OBJECT -> {
        Map<String, Value> attributes = new HashMap<>();
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
          in.nextToken();
          Value value = read(in, depth + 1);
          Value earlier = attributes.put(name, value);
          if (earlier != null && !earlier.type().equals(value.type())) {
            throw new ValueException("a JSON object repeats a key with a value of another type");
          }
        }
        yield Value.object(attributes);
      }
      case VALUE_STRING -> Value.of(in.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          Conversion.convert(Value.of(in.getText()), Type.NUMBER);
      case VALUE_TRUE, VALUE_FALSE -> Value.of(in.getBooleanValue());
      default -> Value.ofNull();
    };
  }

  private static void write(Value value, StringBuilder json) {
    if (value.isNull()) {
      json.append("null");
    } else if (Types.isMapping(value.type())) {
      json.append('{');
      int start = json.length();
      value
          .attributes()
          .forEach(
              (name, part) -> {
                quote(name, json.append(json.length() > start ? "," : ""));
                write(part, json.append(':'));
              });
      json.append('}');
    } else if (Types.isSequence(value.type())) {
      json.append('[');
      for (int i = 0; i < value.size(); i++) {
        write(value.elements().get(i), json.append(i > 0 ? "," : ""));
      }
      json.append(']');
    } else if (value.type().equals(Type.STRING)) {
      quote(value.asString(), json);
    } else if (value.type().equals(Type.NUMBER) && value.asReal().isInfinite()) {
      throw new ValueException("JSON has no infinite numbers");
    } else {
      json.append(Conversion.convert(value, Type.STRING).asString());
    }
    Limits.checkLength(json.length());
  }

  private static void quote(String text, StringBuilder json) {
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      int escape = ESCAPED.indexOf(character);
      if (escape >= 0) {
        json.append('\\').append(ESCAPES.charAt(escape));
      } else if (character < ' ' || UNSAFE_IN_HTML.indexOf(character) >= 0) {
        json.append("\\u").append(HexFormat.of().toHexDigits(character));
      } else {
        json.append(character);
      }
    }
    json.append('"');
  }

  /** Apart, so that only reading loads the parser. */
  private static final class Parsers {
    static final JsonFactory FACTORY = new JsonFactory();
  }
}
