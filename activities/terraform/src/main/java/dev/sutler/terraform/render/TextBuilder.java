package dev.sutler.terraform.render;

import java.util.regex.Pattern;

/** Text under construction, with or without a terminal's colours. */
final class TextBuilder {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\t]]");

  private final StringBuilder text = new StringBuilder();
  private final boolean colour;

  TextBuilder(boolean colour) {
    this.colour = colour;
  }

  /** The text with whatever a terminal would obey, and not print, spelt out. */
  static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }

  void line(String content) {
    text.append(content).append('\n');
  }

  /** A line whose content starts at {@code column}, with the symbol in the margin before it. */
  void line(int column, ActionSymbol symbol, String content) {
    line(" ".repeat(column - 2) + sign(symbol) + " " + content);
  }

  String sign(ActionSymbol symbol) {
    return styled(symbol.colour, symbol.sign);
  }

  String bold(String content) {
    return styled("1", content);
  }

  String faint(String content) {
    return styled("90", content);
  }

  String styled(String code, String content) {
    return colour && !code.isEmpty() ? "\u001b[" + code + "m" + content + "\u001b[0m" : content;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
