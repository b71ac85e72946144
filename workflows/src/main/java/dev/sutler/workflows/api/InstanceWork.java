package dev.sutler.workflows.api;

import java.util.List;

/**
 * What is to be done to one instance.
 *
 * @param steps its creation steps, or for a destroy its hooks
 */
public record InstanceWork(int operation, String address, Kind kind, List<StepOutline> steps) {

  public InstanceWork {
    steps = List.copyOf(steps);
  }

  /** The way through the lifecycle. */
  public enum Kind {
    CREATE,
    /** A create that only makes a record. It is worth no activity, and rides on the first step. */
    PROVISION,
    UPDATE,
    REPAIR,
    DESTROY
  }

  /**
   * A step as a person would name it.
   *
   * @param label the provisioner and a few words of its source text
   */
  public record StepOutline(int number, String label) {}
}
