package dev.sutler.runtime.state;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.WorkspaceId;

/**
 * Keeps a new, empty workspace from standing in for one whose state 0.1.0 kept as the default's.
 */
public final class UnassignedState {
  private UnassignedState() {}

  /**
   * Throws {@link NonRetryableException} if the workspace is new, and its stack's unassigned state
   * may be its own.
   */
  public static void refuseToBypass(Store store, WorkspaceId workspace) {
    String stack = workspace.stack();
    if (!workspace.isDefault()
        && store.read(
            tables ->
                tables.workspaces().hasUnassignedState(stack)
                    && !tables.workspaces().of(stack).contains(workspace))) {
      throw new NonRetryableException(
          """
          The stack %1$s has a state from Sutler 0.1.0, which ignored workspaces. The workspace %2$s is \
          empty, so whatever was made while it was chosen would be made again.
          If the state is that workspace's, move it there:
            sutler workspace assign -stack=%1$s %3$s
          If it is the default workspace's, say so, and other workspaces start empty:
            sutler workspace assign -stack=%1$s default
              That version gave terraform.workspace as "default", so read the first plan after a move."""
              .formatted(stack, workspace.name(), asArgument(workspace.name())));
    }
  }

  /** No name holds a quote. */
  private static String asArgument(String name) {
    return name.matches("\\w[\\w.-]*") ? name : "-- '" + name + "'";
  }
}
