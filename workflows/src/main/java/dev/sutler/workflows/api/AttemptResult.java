package dev.sutler.workflows.api;

/** What came of an attempt that did not fail. */
public enum AttemptResult {
  SUCCEEDED,
  SKIPPED,
  /** The host does not answer yet. Nothing ran, and the attempt is still to be made. */
  HOST_NOT_READY
}
