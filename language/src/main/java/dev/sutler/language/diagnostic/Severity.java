package dev.sutler.language.diagnostic;

/** Whether a problem stops the work or is only worth knowing about. */
public enum Severity {
  ERROR,
  WARNING
}
