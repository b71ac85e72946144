package dev.sutler.language.value;

/** A property that follows a value into everything computed from it. */
public enum Mark {
  /** Never shown. */
  SENSITIVE,
  /** Never shown and never stored. */
  EPHEMERAL
}
