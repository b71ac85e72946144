package dev.sutler.workflows.api;

/** How many instances have been added, changed and destroyed, and how many have failed. */
public record Tally(int added, int changed, int destroyed, int failed) {

  public static final Tally NONE = new Tally(0, 0, 0, 0);
  public static final Tally ONE_FAILED = new Tally(0, 0, 0, 1);

  /** The tally of one instance whose work succeeded. */
  public static Tally ofOne(InstanceWork.Kind kind) {
    return switch (kind) {
      case CREATE, PROVISION -> new Tally(1, 0, 0, 0);
      case UPDATE, REPAIR -> new Tally(0, 1, 0, 0);
      case DESTROY -> new Tally(0, 0, 1, 0);
    };
  }

  public Tally plus(Tally other) {
    return new Tally(
        added + other.added,
        changed + other.changed,
        destroyed + other.destroyed,
        failed + other.failed);
  }
}
