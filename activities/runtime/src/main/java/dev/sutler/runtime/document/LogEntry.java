package dev.sutler.runtime.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A piece of what a run tells its user. Its text is masked, and holds no control character but
 * newline and tab.
 *
 * @param address the instance that it is about
 * @param provisioner the provisioner whose output it is
 * @param text one line or several, with no newline at the end; empty if the milestone is all there
 *     is to tell
 * @param rollout set on an entry about a rollout, which has no address
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record LogEntry(
    Instant time,
    Kind kind,
    @Nullable String address,
    @Nullable String provisioner,
    String text,
    @Nullable Milestone milestone,
    @Nullable RolloutMilestone rollout) {

  /** For an entry that is not about a rollout. */
  public LogEntry(
      Instant time,
      Kind kind,
      @Nullable String address,
      @Nullable String provisioner,
      String text,
      @Nullable Milestone milestone) {
    this(time, kind, address, provisioner, text, milestone, null);
  }

  /** What an entry is. */
  public enum Kind {
    /** What Sutler is doing. */
    PROGRESS,
    /** Lines that a step printed. */
    OUTPUT,
    /** The plan has been stored, and this is the place to show it. The text is its digest. */
    PLAN,
    WARNING
  }

  public static LogEntry of(Kind kind, @Nullable String address, String text) {
    return new LogEntry(Instant.now(), kind, address, null, text, null);
  }
}
