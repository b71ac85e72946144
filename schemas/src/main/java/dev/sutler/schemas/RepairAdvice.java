package dev.sutler.schemas;

/** The command that a message about a failed run proposes. */
public final class RepairAdvice {
  private RepairAdvice() {}

  /**
   * Ready to paste into a shell. Even the default workspace is named, as the reader's folder may
   * have another one selected.
   */
  public static String command(WorkspaceId workspace) {
    return "sutler repair -stack=%s -workspace=%s"
        .formatted(quoted(workspace.stack()), quoted(workspace.name()));
  }

  /** The text as one word of a POSIX shell. */
  public static String quoted(String word) {
    return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
