package dev.sutler.language.function.yaml;

import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;

/**
 * The text of {@code yamlencode}. It ends up in arguments that are compared with the state, so it
 * matches Terraform's to the character, folded lines included, which no YAML library offers.
 */
public final class YamlWriter {
  private static final int WIDTH = 80;
  private static final int LONGEST_PLAIN_KEY = 128;
  private static final String BREAKS = "\n\r\u0085\u2028\u2029";
  private static final String ESCAPED = "\0\007\b\t\n\013\f\r\033\"\\\u0085\u2028\u2029";
  private static final String ESCAPES = "0abtnvfre\"\\NLP";

  private final StringBuilder text = new StringBuilder();
  private int column;

  private YamlWriter() {}

  public static String write(Value value) {
    YamlWriter writer = new YamlWriter();
    writer.node(value, 0);
    writer.startLine(0);
    boolean bare =
        value.isNull() || value.type().equals(Type.NUMBER) || value.type().equals(Type.BOOL);
    return writer.text + (bare ? "...\n" : "");
  }

  /** Writes from the current column; further lines get the indent. */
  private void node(Value value, int indent) {
    if (isBlock(value)) {
      block(value, indent);
    } else if (value.isNull()) {
      put("null");
    } else if (value.type().equals(Type.STRING)) {
      string(value.asString(), Math.max(indent, 2));
    } else if (value.type() instanceof Type.Primitive) {
      put(Conversion.convert(value, Type.STRING).asString());
    } else {
      put(Types.isMapping(value.type()) ? "{}" : "[]");
    }
  }

  private static boolean isBlock(Value value) {
    return !value.isNull() && !(value.type() instanceof Type.Primitive) && value.size() > 0;
  }

  private void block(Value value, int indent) {
    if (Types.isMapping(value.type())) {
      value.attributes().forEach((key, part) -> entry(key, part, indent));
    } else {
      value.elements().forEach(element -> introduce("- ", element, indent));
    }
  }

  private void entry(String key, Value value, int indent) {
    if (key.chars().anyMatch(YamlWriter::isBreak)
        || key.getBytes(StandardCharsets.UTF_8).length > LONGEST_PLAIN_KEY) {
      introduce("? ", Value.of(key), indent);
      introduce(": ", value, indent);
      return;
    }
    startLine(indent);
    put("\"" + key.codePoints().mapToObj(YamlWriter::escape).collect(Collectors.joining()) + "\":");
    if (isBlock(value)) {
      newLine();
      block(value, Types.isMapping(value.type()) ? indent + 2 : indent);
    } else {
      put(" ");
      node(value, indent + 2);
    }
  }

  private void introduce(String indicator, Value value, int indent) {
    startLine(indent);
    put(indicator);
    node(value, indent + 2);
  }

  private void string(String string, int indent) {
    boolean spaceEndsLine =
        (string + "\n").contains(" \n") || string.contains(" \u2028") || string.contains(" \u2029");
    if (string.contains("\n")
        && !spaceEndsLine
        && string.codePoints().allMatch(YamlWriter::isPrintable)) {
      literal(string, indent);
    } else {
      quoted(string, indent);
    }
  }

  private void literal(String string, int indent) {
    int last = string.length() - 1;
    put(string.charAt(0) == ' ' || isBreak(string.charAt(0)) ? "|2" : "|");
    if (!isBreak(string.charAt(last))) {
      put("-");
    } else if (last == 0 || isBreak(string.charAt(last - 1))) {
      put("+");
    }
    newLine();
    for (int point : string.codePoints().toArray()) {
      if (isBreak(point)) {
        text.appendCodePoint(point);
        column = 0;
      } else {
        put((column == 0 ? " ".repeat(indent) : "") + Character.toString(point));
      }
    }
  }

  /** A line that is past the width is folded at the next space. */
  private void quoted(String string, int indent) {
    int[] points = string.codePoints().toArray();
    put("\"");
    for (int i = 0; i < points.length; i++) {
      boolean inside = i > 0 && i < points.length - 1;
      if (points[i] == ' ' && inside && points[i - 1] != ' ' && column > WIDTH) {
        startLine(indent);
        put(points[i + 1] == ' ' ? "\\" : "");
      } else {
        put(escape(points[i]));
      }
    }
    put("\"");
  }

  private static String escape(int point) {
    int known = ESCAPED.indexOf(point);
    if (known >= 0) {
      return "\\" + ESCAPES.charAt(known);
    }
    return isPrintable(point)
        ? Character.toString(point)
        : String.format(point <= 0xff ? "\\x%02X" : point <= 0xffff ? "\\u%04X" : "\\U%08X", point);
  }

  private static boolean isPrintable(int point) {
    return point == '\n'
        || (point >= ' ' && point <= '~')
        || (point >= 0xa0 && point <= 0xfffd && point != 0xfeff);
  }

  private static boolean isBreak(int point) {
    return BREAKS.indexOf(point) >= 0;
  }

  /** Stays on the line if it holds only the indicators of enclosing blocks. */
  private void startLine(int indent) {
    if (column > indent) {
      newLine();
    }
    put(" ".repeat(indent - column));
  }

  private void newLine() {
    text.append('\n');
    column = 0;
  }

  private void put(String part) {
    Limits.checkLength((long) text.length() + part.length());
    text.append(part);
    column += part.codePointCount(0, part.length());
  }
}
