package dev.sutler.language.function;

import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Known values as source text that evaluates to them, laid out as {@code terraform fmt} would. */
final class SourceWriter {
  private SourceWriter() {}

  static String expression(Value value) {
    return expression(value, "");
  }

  static String attributes(Map<String, Value> attributes) {
    return attributes(attributes, "");
  }

  private static String expression(Value value, String indent) {
    if (value.isNull()) {
      return "null";
    }
    if (value.type().equals(Type.STRING)) {
      return quote(value.asString());
    }
    if (Types.isSequence(value.type())) {
      return value.elements().stream()
          .map(element -> expression(element, indent))
          .collect(Collectors.joining(", ", "[", "]"));
    }
    if (!Types.isMapping(value.type())) {
      return Conversion.convert(value, Type.STRING).asString();
    }
    return value.size() == 0
        ? "{}"
        : "{\n" + attributes(value.attributes(), indent + "  ") + indent + "}";
  }

  /** The equals signs of neighbouring one-line attributes are aligned. */
  private static String attributes(Map<String, Value> attributes, String indent) {
    StringBuilder text = new StringBuilder();
    List<Line> run = new ArrayList<>();
    attributes.forEach(
        (name, value) -> {
          Line line =
              new Line(Identifiers.isValid(name) ? name : quote(name), expression(value, indent));
          if (line.value().contains("\n")) {
            align(run, indent, text);
            run.clear();
            align(List.of(line), indent, text);
          } else {
            run.add(line);
          }
        });
    align(run, indent, text);
    return text.toString();
  }

  private static void align(List<Line> lines, String indent, StringBuilder text) {
    int width = lines.stream().mapToInt(Line::width).max().orElse(0);
    for (Line line : lines) {
      text.append(indent).append(line.key()).append(" ".repeat(width - line.width()));
      text.append(" = ").append(line.value()).append('\n');
      Limits.checkLength(text.length());
    }
  }

  private static String quote(String text) {
    return text.codePoints()
        .mapToObj(SourceWriter::escape)
        .collect(Collectors.joining("", "\"", "\""))
        .replace("${", "$${")
        .replace("%{", "%%{");
  }

  private static String escape(int point) {
    int known = "\n\r\t\"\\".indexOf(point);
    if (known >= 0) {
      return "\\" + "nrt\"\\".charAt(known);
    }
    return Text.isPrintable(point)
        ? Character.toString(point)
        : String.format(point <= 0xffff ? "\\u%04x" : "\\U%08x", point);
  }

  private record Line(String key, String value) {
    int width() {
      return new Graphemes(key).count();
    }
  }
}
