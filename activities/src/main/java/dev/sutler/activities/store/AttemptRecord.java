package dev.sutler.activities.store;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sutler.activities.provision.Attempt;
import dev.sutler.activities.provision.Visit;
import dev.sutler.workflows.api.Attempted;
import dev.sutler.workflows.api.Verdict;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one attempt. It is waiting, then started, then ended; it never goes back. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "state")
@JsonSubTypes({
  @JsonSubTypes.Type(value = AttemptRecord.Waiting.class, name = "waiting"),
  @JsonSubTypes.Type(value = AttemptRecord.Started.class, name = "started"),
  @JsonSubTypes.Type(value = AttemptRecord.Ended.class, name = "ended")
})
public sealed interface AttemptRecord {

  /** Where the attempt may have left something to clear away. */
  @Nullable Visit visit();

  /**
   * Nothing has run, as the host has not answered.
   *
   * @param secrets what to mask, as a host or a user may be one
   * @param cause the last thing that the user was told about it
   */
  record Waiting(Visit target, List<String> secrets, Instant deadline, String cause)
      implements AttemptRecord {
    @Override
    public @Nullable Visit visit() {
      return null;
    }
  }

  /**
   * It may be running. All that is needed to attach to it, or to stop it, is here.
   *
   * @param digest of what the step does
   * @param disk that of the worker that started it
   * @param captureSensitive whether what it captures is to be marked sensitive
   */
  record Started(Attempt attempt, String digest, boolean captureSensitive, String disk)
      implements AttemptRecord {
    @Override
    public Visit visit() {
      return attempt.visit();
    }

    /**
     * Whether a worker with this disk can attach to it, or stop it. A local command is on one
     * alone.
     */
    public boolean isWithinReachOf(String otherDisk) {
      return attempt.visit().connection() != null || disk.equals(otherDisk);
    }
  }

  /** Its outcome, of which either {@code passed} or {@code failure} is given. */
  record Ended(@Nullable Attempted passed, @Nullable Failure failure, @Nullable Visit visit)
      implements AttemptRecord {

    /** Whether the step is over and the instance goes on. */
    public boolean goesOn() {
      return failure == null || failure.verdict().next() == Verdict.Next.CONTINUE;
    }

    /** Whether the instance has failed. */
    public boolean stops() {
      return failure != null && failure.verdict().next() == Verdict.Next.STOP;
    }
  }

  /** Why an attempt failed, in words that are safe to show, and what is to follow. */
  record Failure(String message, Verdict verdict) {}
}
