package dev.sutler.worker.terminal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far a command has shown its run. If the process that runs the command dies, another takes the
 * command up from here.
 */
public interface Bookmark {

  /** For a command that nobody would take up. */
  Bookmark NONE = at(null);

  /**
   * A place in a run's log.
   *
   * @param position the last entry shown; {@link #NOTHING_SHOWN} before the run's heading
   */
  record Place(String runId, long position) {
    public static final long NOTHING_SHOWN = -1;
  }

  /** The bookmark of a command that takes up another's, or with null of one that does not. */
  static Bookmark at(@Nullable Place place) {
    return () -> Optional.ofNullable(place);
  }

  /** Where an earlier try at this command stopped. */
  Optional<Place> earlier();

  /** Prints, and moves to the place. The user gets both or neither. */
  default void move(Place place, Runnable printing) {
    printing.run();
  }
}
