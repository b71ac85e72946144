package dev.sutler.activities.plan;

/** Why an instance is replaced, repaired or destroyed. */
public enum Reason {
  /** The action speaks for itself. */
  NONE,
  TAINTED,
  REQUESTED,
  CANNOT_UPDATE,
  /** Something in {@code replace_triggered_by} changes. */
  TRIGGERED,
  /** The instance is tainted and kept; its action is an update. */
  REPAIR,
  BLOCK_REMOVED,
  /** The block is there, but not the instance of its module. */
  MODULE_REMOVED,
  INDEX_OUT_OF_RANGE,
  KEY_REMOVED,
  /** The block has gained, lost or swapped count and for_each. */
  WRONG_REPETITION
}
