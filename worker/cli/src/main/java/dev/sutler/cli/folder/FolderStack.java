package dev.sutler.cli.folder;

/** What a folder says about its stack, when no flag or variable names one. */
sealed interface FolderStack {
  /**
   * It has one.
   *
   * @param namedBy for messages
   * @param mustExist whether the name is typed text that no {@code init} stands behind
   */
  record Known(String name, String namedBy, boolean mustExist) implements FolderStack {}

  /** It has none yet. */
  record None() implements FolderStack {}

  /**
   * The user has to say.
   *
   * @param question the refusal, with the commands that answer it
   */
  record Unclear(Cause cause, String question) implements FolderStack {}

  /** Why the user has to say. */
  enum Cause {
    COPIED,
    CLONED,
    BACKEND_CHANGED,
    BACKEND_NAMES_NOTHING,
    OTHER_SERVER
  }
}
