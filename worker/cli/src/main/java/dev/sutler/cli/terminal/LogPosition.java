package dev.sutler.cli.terminal;

import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How far a command has shown its run. If the process that runs the command dies, another takes the
 * command up from here.
 */
public interface LogPosition {

  /** For a command that nobody would take up. */
  LogPosition NONE = at(null);

  /**
   * A place in a run's log.
   *
   * @param position the last entry shown; {@link #NOTHING_SHOWN} before the run's heading
   */
  record Place(String runId, long position) {
    public static final long NOTHING_SHOWN = -1;
  }

  /** The position of a command that takes up another's, or with null of one that does not. */
  static LogPosition at(@Nullable Place place) {
    return () -> Optional.ofNullable(place);
  }

  /** Where an earlier try at this command stopped. */
  Optional<Place> earlier();

  /** The most bytes of a plan or a file that a command works on inside the worker. */
  long LARGEST_DAEMON_INPUT = 4 << 20;

  /**
   * If the worker runs this command and the input is large, has the user's own process take the
   * command up from the last place, and does not return.
   */
  default void handBackIfLarge(LongSupplier bytes) {}

  /** Prints, and moves to the place. The user gets both or neither. */
  default void move(Place place, Runnable printing) {
    printing.run();
  }
}
