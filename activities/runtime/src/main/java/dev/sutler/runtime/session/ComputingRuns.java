package dev.sutler.runtime.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.file.Folders;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notes on disk which runs the worker is computing for, as opposed to waiting on a step, so that
 * the next worker in this home knows whom to suspect if this one runs out of memory. Suspects take
 * turns, which tells the one that is to blame from its neighbours. Safe for many threads.
 */
public final class ComputingRuns {

  /** The JVM's {@code OnOutOfMemoryError} makes this file in the home, just before it exits. */
  public static final String HEAP_EXHAUSTED = "out-of-memory";

  private static final Logger LOG = LoggerFactory.getLogger(ComputingRuns.class);

  /** For each death, how long a suspect keeps the others waiting. It may be in a long call. */
  private static final Duration TURN = Duration.ofMinutes(1);

  private final Path heapExhausted;
  private final Path notes;
  private final Supplier<String> kernelKills;
  private final Set<Note> suspectsAtWork = new HashSet<>();

  /** For the worker that has this home. */
  public ComputingRuns(Path home) {
    this(home, KernelKills::count);
  }

  ComputingRuns(Path home, Supplier<String> kernelKills) {
    this.heapExhausted = home.resolve(HEAP_EXHAUSTED);
    this.notes = home.resolve("computing");
    this.kernelKills = kernelKills;
  }

  /**
   * If the last worker in this home died for lack of memory, counts that against the runs that it
   * was computing for. Any other death, such as {@code kill -9}, counts against nobody.
   */
  public void reportLastDeath(Store store) {
    try {
      boolean heap = Files.deleteIfExists(heapExhausted);
      String killsNow = kernelKills.get();
      List<String> runs =
          readNotes().stream()
              .filter(lines -> heap || KernelKills.rose(lines[0], killsNow))
              .map(lines -> lines[1])
              .distinct()
              .toList();
      Folders.delete(notes);
      Files.createDirectories(notes);
      if (!runs.isEmpty()) {
        LOG.warn("The last worker ran out of memory while it worked on {}.", runs);
        store.write(tables -> count(tables, runs, heap));
      }
    } catch (IOException e) {
      LOG.warn("Why the last worker ended cannot be learned: {}", e.toString());
    }
  }

  Note noteFor(String runId, MemoryFailures past) {
    return new Note(runId, TURN.multipliedBy(past.cause().isPresent() ? 0 : past.present()));
  }

  private List<String[]> readNotes() throws IOException {
    if (!Files.isDirectory(notes)) {
      return List.of();
    }
    List<String[]> all = new ArrayList<>();
    try (Stream<Path> files = Files.list(notes)) {
      for (Path file : files.toList()) {
        all.add(new String(Files.readAllBytes(file), UTF_8).split("\n", 2));
      }
    }
    return all.stream().filter(lines -> lines.length == 2).toList();
  }

  private static List<String> count(Tables tables, List<String> runs, boolean heap) {
    List<String> suspects =
        runs.stream().filter(id -> MemoryFailures.of(tables, id).present() > 0).toList();
    for (String id : runs) {
      if (tables.runs().findOpen(id).isPresent()) {
        boolean alone = runs.size() == 1;
        MemoryFailures failures =
            MemoryFailures.of(tables, id)
                .plusOne(alone || suspects.equals(List.of(id)), alone && heap);
        tables.documents().put(id, MemoryFailures.DOCUMENT, failures);
        String warning = "Warning: the worker ran out of memory, and has been restarted.";
        tables.logs().add(id, LogEntry.of(LogEntry.Kind.WARNING, null, warning));
      }
    }
    return runs;
  }

  private synchronized void awaitTurn(Note suspect) {
    try {
      for (long left = othersTurn(); left > 0; left = othersTurn()) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    suspect.turnEnds = System.nanoTime() + suspect.turn.toNanos();
    suspectsAtWork.add(suspect);
  }

  private long othersTurn() {
    long now = System.nanoTime();
    return suspectsAtWork.stream().mapToLong(other -> other.turnEnds - now).max().orElse(0);
  }

  private synchronized void endTurn(Note suspect) {
    suspectsAtWork.remove(suspect);
    notifyAll();
  }

  /** One run's note, which is on disk while any of its threads is between begin and end. */
  final class Note {

    private final String runId;
    private final Duration turn;
    private final Path file = notes.resolve(UUID.randomUUID().toString());
    private int threads;
    private long turnEnds;

    private Note(String runId, Duration turn) {
      this.runId = runId;
      this.turn = turn;
    }

    <T> T during(Supplier<T> work) {
      begin();
      try {
        return work.get();
      } finally {
        end();
      }
    }

    synchronized void begin() {
      if (threads++ > 0) {
        return;
      }
      if (!turn.isZero()) {
        awaitTurn(this);
      }
      try {
        Files.writeString(file, kernelKills.get() + "\n" + runId);
      } catch (IOException e) {
        LOG.debug("The run goes on without its note: {}", e.toString());
      }
    }

    synchronized void end() {
      if (--threads > 0) {
        return;
      }
      try {
        Files.deleteIfExists(file);
      } catch (IOException e) {
        LOG.debug("The run's note stays: {}", e.toString());
      }
      endTurn(this);
    }
  }
}
