package dev.sutler.schemas;

/** The command that a message about a failed run proposes. */
public final class RepairAdvice {
  private RepairAdvice() {}

  /**
   * Ready to paste into a shell. Even the default workspace is named, as the reader's folder may
   * have another one selected.
   */
  public static String command(WorkspaceId workspace) {
    return command("repair", workspace);
  }

  /** Likewise for another command, such as {@code state rm}, to which arguments can be appended. */
  public static String command(String name, WorkspaceId workspace) {
    return "sutler %s -stack=%s -workspace=%s"
        .formatted(name, quoted(workspace.stack()), quoted(workspace.name()));
  }

  /** The text as one word of a POSIX shell. */
  public static String quoted(String word) {
    return word.matches("[\\w./:@%+=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
