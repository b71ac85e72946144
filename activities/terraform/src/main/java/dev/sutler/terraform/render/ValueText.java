package dev.sutler.terraform.render;

import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.util.Optional;
import java.util.Set;

/** Writes whole values in the layout of a Terraform plan. */
record ValueText(TextBuilder out) {
  static final int INDENT = 4;

  /** A value between {@code label} and {@code end}, with one symbol on all its lines. */
  void write(int column, ActionSymbol symbol, String label, Value value, String end) {
    write(column, symbol, symbol, label, value, end);
  }

  void write(
      int column, ActionSymbol first, ActionSymbol rest, String label, Value value, String end) {
    Optional<String> word = oneLine(value);
    Optional<Value> json = json(value);
    if (word.isPresent()) {
      out.line(column, first, label + word.get() + end);
    } else if (json.isPresent()) {
      out.line(column, first, label + "jsonencode(");
      write(column + INDENT, ActionSymbol.KEEP, rest, "", json.get(), "");
      out.line(column, ActionSymbol.KEEP, ")" + end);
    } else if (Types.isMapping(value.type())) {
      out.line(column, first, label + "{");
      Labels labels = new Labels(value.attributes().keySet(), value.type() instanceof Type.MapOf);
      value
          .attributes()
          .forEach((name, part) -> write(column + INDENT, rest, labels.of(name), part, ""));
      out.line(column, ActionSymbol.KEEP, "}" + end);
    } else if (Types.isSequence(value.type())) {
      out.line(column, first, label + "[");
      value.elements().forEach(element -> write(column + INDENT, rest, "", element, ","));
      out.line(column, ActionSymbol.KEEP, "]" + end);
    } else {
      out.line(column, first, label + "<<-EOT");
      value
          .asString()
          .lines()
          .forEach(
              line -> out.line(column + INDENT, ActionSymbol.KEEP, TextBuilder.printable(line)));
      out.line(column, ActionSymbol.KEEP, "EOT" + end);
    }
  }

  /** The value's text, if it takes no more than a line. */
  static Optional<String> oneLine(Value value) {
    if (value.isMarked()) {
      return Optional.of("(sensitive value)");
    }
    if (!value.isPresent()) {
      return Optional.of(value.isKnown() ? "null" : "(known after apply)");
    }
    if (value.type().equals(Type.STRING)) {
      return value.asString().contains("\n") || json(value).isPresent()
          ? Optional.empty()
          : Optional.of(Text.quote(value.asString()));
    }
    if (value.type() instanceof Type.Primitive) {
      return Optional.of(Rendering.inline(value));
    }
    return value.size() > 0
        ? Optional.empty()
        : Optional.of(Types.isMapping(value.type()) ? "{}" : "[]");
  }

  /** The object or array that a string holds as JSON, unless that is empty. */
  static Optional<Value> json(Value value) {
    if (!value.isPresent() || !value.type().equals(Type.STRING)) {
      return Optional.empty();
    }
    String text = value.asString();
    if (!text.startsWith("{") && !text.startsWith("[")) {
      return Optional.empty();
    }
    try {
      return Optional.of(JsonText.read(text)).filter(decoded -> decoded.size() > 0);
    } catch (ValueException notJson) {
      return Optional.empty();
    }
  }

  /** Names padded so that their equals signs line up. */
  static final class Labels {
    private final boolean quoted;
    private final int width;

    Labels(Set<String> names, boolean quoted) {
      this.quoted = quoted;
      this.width = names.stream().mapToInt(name -> key(name, quoted).length()).max().orElse(0);
    }

    String of(String name) {
      String key = key(name, quoted);
      return key + " ".repeat(width - key.length()) + " = ";
    }

    private static String key(String name, boolean quoted) {
      return !quoted && Identifiers.isValid(name) ? name : Text.quote(name);
    }
  }
}
