package dev.sutler.schemas;

/** One workspace of one stack: what has a state, a lock and runs of its own. */
public record WorkspaceId(String stack, String name) {
  /** The stack's default workspace. */
  public static WorkspaceId defaultOf(String stack) {
    return new WorkspaceId(stack, WorkspaceName.DEFAULT);
  }

  /** Whether this is the workspace that is meant when none is named. */
  public boolean isDefault() {
    return name.equals(WorkspaceName.DEFAULT);
  }

  /** For messages: {@code web}, or {@code web (workspace prod)}. */
  @Override
  public String toString() {
    return isDefault() ? stack : "%s (workspace %s)".formatted(stack, name);
  }
}
