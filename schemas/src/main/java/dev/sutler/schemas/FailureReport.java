package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in a run that did not complete, and what mends it.
 *
 * @param count how many instances failed or were interrupted; zero if the fault is no instance's
 * @param instances the first hundred of them
 * @param rollouts the rollouts that stopped; only the first ten are kept
 */
public record FailureReport(
    Remedy remedy,
    int count,
    List<FailedInstance> instances,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Detail.RolloutStopped> rollouts) {

  public FailureReport {
    instances = List.copyOf(Objects.requireNonNullElse(instances, List.of()));
    rollouts = rollouts == null ? List.of() : rollouts.stream().limit(10).toList();
  }

  /** For a run in which no rollout stopped. */
  public FailureReport(Remedy remedy, int count, List<FailedInstance> instances) {
    this(remedy, count, instances, List.of());
  }

  /** What to run once the cause is fixed. */
  public enum Remedy {
    /** The run left work undone that a repair goes on with. */
    REPAIR,
    /** There is nothing to repair, and the run came from a folder. */
    APPLY,
    DESTROY,
    /** There is nothing to repair, and the run's request is to be sent again under a new id. */
    REQUEST;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One instance that the run did not finish.
   *
   * @param unconfirmed true if its create was cut short, so that it may or may not exist
   * @param outdated true if it is kept, and still owes steps with {@code when = change}
   * @param host that of its step's connection, or else the instance's own
   * @param step null if no step was at fault
   * @param output the end of the step's output, for the report's first instance only
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record FailedInstance(
      String address,
      boolean tainted,
      boolean unconfirmed,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean outdated,
      @Nullable String host,
      @Nullable StepSummary step,
      String cause,
      @Nullable String output) {

    /** One that is not outdated. */
    public FailedInstance(
        String address,
        boolean tainted,
        boolean unconfirmed,
        @Nullable String host,
        @Nullable StepSummary step,
        String cause,
        @Nullable String output) {
      this(address, tainted, unconfirmed, false, host, step, cause, output);
    }
  }
}
