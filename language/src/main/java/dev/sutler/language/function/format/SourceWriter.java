package dev.sutler.language.function.format;

import dev.sutler.language.address.QuotedKey;
import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Known values as source text that evaluates to them, laid out as {@code terraform fmt} would. */
public final class SourceWriter {
  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"");

  private SourceWriter() {}

  public static String expression(Value value) {
    return indent(flat(value));
  }

  public static String attributes(Map<String, Value> attributes) {
    return indent(flat(attributes));
  }

  private static String flat(Value value) {
    if (value.isNull()) {
      return "null";
    }
    if (value.type().equals(Type.STRING)) {
      return QuotedKey.quote(value.asString());
    }
    if (Types.isSequence(value.type())) {
      return value.elements().stream()
          .map(SourceWriter::flat)
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (!Types.isMapping(value.type())) {
      return Conversion.convert(value, Type.STRING).asString();
    }
    return value.size() == 0 ? "{}" : "{\n" + flat(value.attributes()) + "}";
  }

  /** The equals signs of neighbouring one-line attributes are aligned. */
  private static String flat(Map<String, Value> attributes) {
    StringBuilder text = new StringBuilder();
    List<Line> run = new ArrayList<>();
    attributes.forEach(
        (name, value) -> {
          Line line =
              new Line(Identifiers.isValid(name) ? name : QuotedKey.quote(name), flat(value));
          if (line.value().contains("\n")) {
            align(run, text);
            run.clear();
            align(List.of(line), text);
          } else {
            run.add(line);
          }
        });
    align(run, text);
    return text.toString();
  }

  private static void align(List<Line> lines, StringBuilder text) {
    int width = lines.stream().mapToInt(Line::width).max().orElse(0);
    for (Line line : lines) {
      text.append(line.key()).append(" ".repeat(width - line.width()));
      text.append(" = ").append(line.value()).append('\n');
      Limits.checkLength(text.length());
    }
  }

  /** A line that leaves brackets open starts one level, however many they are. */
  private static String indent(String flat) {
    StringJoiner text = new StringJoiner("\n");
    Deque<Integer> levels = new ArrayDeque<>();
    int open = 0;
    for (String line : flat.split("\n", -1)) {
      int before = open;
      open +=
          QUOTED
              .matcher(line)
              .replaceAll("")
              .chars()
              .map(c -> c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0)
              .sum();
      while (!levels.isEmpty() && levels.element() >= open) {
        levels.pop();
      }
      text.add("  ".repeat(levels.size()) + line);
      Limits.checkLength(text.length());
      if (open > before) {
        levels.push(before);
      }
    }
    return text.toString();
  }

  private record Line(String key, String value) {
    int width() {
      return new Graphemes(key).count();
    }
  }
}
