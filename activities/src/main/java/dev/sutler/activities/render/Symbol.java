package dev.sutler.activities.render;

/** The sign in the margin of a line of a plan. */
enum Symbol {
  KEEP(" ", ""),
  ADD("+", "32"),
  REMOVE("-", "31"),
  CHANGE("~", "33");

  final String sign;
  final String colour;

  Symbol(String sign, String colour) {
    this.sign = sign;
    this.colour = colour;
  }
}
