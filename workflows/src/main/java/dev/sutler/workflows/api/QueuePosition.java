package dev.sutler.workflows.api;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Where a run stands in its stack's queue. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "turn")
@JsonSubTypes({
  @JsonSubTypes.Type(value = QueuePosition.Granted.class, name = "granted"),
  @JsonSubTypes.Type(value = QueuePosition.Behind.class, name = "behind"),
  @JsonSubTypes.Type(value = QueuePosition.Over.class, name = "over")
})
public sealed interface QueuePosition {

  /**
   * The run may go on.
   *
   * @param taskQueue where all its further work goes, which keeps it on one worker
   */
  record Granted(String taskQueue) implements QueuePosition {}

  /** Another run is just ahead in the queue. */
  record Behind(String runId) implements QueuePosition {}

  /** A run with this id and request has ended before. */
  record Over(RunEnd end) implements QueuePosition {}
}
