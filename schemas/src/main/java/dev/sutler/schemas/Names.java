package dev.sutler.schemas;

/** The names by which other programs find Sutler on Temporal and Kafka. */
public final class Names {

  /** The task queue on which runs are started. */
  public static final String TASK_QUEUE = "sutler";

  /** The query that gives a {@link RunProgress}. */
  public static final String STATUS_QUERY = "status";

  /** The update that answers yes to a waiting run. It takes a {@link Decision}. */
  public static final String APPROVE_UPDATE = "approve";

  /** The update that answers no to a waiting run. It takes a {@link Decision}. */
  public static final String REJECT_UPDATE = "reject";

  /** The update that returns once the run has its place in its stack's queue. */
  public static final String QUEUED_UPDATE = "queued";

  /** The topic of all events, keyed by stack. */
  public static final String EVENTS_TOPIC = "sutler.events.v1";

  /** The topic from which workers take each {@link Command}. */
  public static final String COMMANDS_TOPIC = "sutler.commands.v1";

  /** The topic of the commands that could not be used. */
  public static final String DEAD_LETTER_TOPIC = "sutler.commands.dlq.v1";

  /** The header of a dead letter that says why it could not be used. */
  public static final String ERROR_HEADER = "sutler-error";

  private Names() {}
}
