package dev.sutler.terraform.render;

/** The sign in the margin of a line of a plan. */
enum ActionSymbol {
  KEEP(" ", ""),
  ADD("+", "32"),
  REMOVE("-", "31"),
  CHANGE("~", "33");

  final String sign;
  final String colour;

  ActionSymbol(String sign, String colour) {
    this.sign = sign;
    this.colour = colour;
  }
}
