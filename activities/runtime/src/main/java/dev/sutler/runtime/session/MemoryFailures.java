package dev.sutler.runtime.session;

import dev.sutler.language.value.Heap;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import java.util.Optional;

/**
 * How often a worker has died for lack of memory while it computed for one run.
 *
 * @param present all such deaths
 * @param likely those at which no other run with such a past was computing
 * @param alone those at which the heap ran out and no other run at all was computing
 */
record MemoryFailures(int present, int likely, int alone) {

  static final Documents.Name<MemoryFailures> DOCUMENT =
      new Documents.Name<>("memory failures", MemoryFailures.class);

  // Once may be what the worker held for others, which a new worker does not.
  private static final int MOST_ALONE = 2;
  private static final int MOST_LIKELY = 3;

  static MemoryFailures of(Tables tables, String runId) {
    return tables.documents().find(runId, DOCUMENT).orElse(new MemoryFailures(0, 0, 0));
  }

  MemoryFailures plusOne(boolean isLikely, boolean isAlone) {
    return new MemoryFailures(present + 1, likely + (isLikely ? 1 : 0), alone + (isAlone ? 1 : 0));
  }

  /** Why the run must not go on, if it is to blame. */
  Optional<String> cause() {
    return alone < MOST_ALONE && likely < MOST_LIKELY
        ? Optional.empty()
        : Optional.of(
            """
            The worker ran out of memory %d times while it worked on this run, so the run was ended. \
            Make its largest values smaller, split the stack, or %s and the memory for it."""
                .formatted(present, Heap.REMEDY));
  }
}
