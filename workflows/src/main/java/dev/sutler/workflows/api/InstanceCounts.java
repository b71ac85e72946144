package dev.sutler.workflows.api;

/** How many instances have been added, changed and destroyed, and how many have failed. */
public record InstanceCounts(int added, int changed, int destroyed, int failed) {

  public static final InstanceCounts NONE = new InstanceCounts(0, 0, 0, 0);
  public static final InstanceCounts ONE_FAILED = new InstanceCounts(0, 0, 0, 1);

  /** The tally of one instance whose work succeeded. */
  public static InstanceCounts ofOne(InstanceWork.Kind kind) {
    return switch (kind) {
      case CREATE, PROVISION -> new InstanceCounts(1, 0, 0, 0);
      case UPDATE, REPAIR, RERUN -> new InstanceCounts(0, 1, 0, 0);
      case DESTROY -> new InstanceCounts(0, 0, 1, 0);
    };
  }

  public InstanceCounts plus(InstanceCounts other) {
    return new InstanceCounts(
        added + other.added,
        changed + other.changed,
        destroyed + other.destroyed,
        failed + other.failed);
  }
}
