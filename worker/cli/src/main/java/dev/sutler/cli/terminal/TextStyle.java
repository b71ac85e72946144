package dev.sutler.cli.terminal;

/** How text looks where there is colour. */
public enum TextStyle {
  BOLD("1"),
  FAINT("2"),
  GOOD("32"),
  CAUTION("33"),
  BAD("31");

  private final String code;

  TextStyle(String code) {
    this.code = code;
  }

  String around(String text) {
    return "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
