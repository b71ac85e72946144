package dev.sutler.server.api.log;

import dev.sutler.runtime.document.LogLine;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.transaction.HistoryLinks;
import dev.sutler.workflows.api.RunEnd;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads logs from the store, and so sees the runs of every worker. All who wait at one place share
 * one read, and followers that keep up all wait at the same place.
 */
final class SharedLogReader {
  private static final Duration POLL_PAUSE = Duration.ofMillis(200);
  private static final long BYTES_AT_A_TIME = 2 << 20;

  private final LogPieceCache cache;
  private final HistoryLinks links;
  private final ScheduledExecutorService threads;

  /** A place is in here exactly while a read of it is scheduled. */
  private final Map<LogCursor, List<LogFollower>> waiting = new HashMap<>();

  SharedLogReader(LogPieceCache cache, HistoryLinks links, ScheduledExecutorService threads) {
    this.cache = cache;
    this.links = links;
    this.threads = threads;
  }

  /** Tells the follower once what a read finds, which begins after this call. */
  synchronized void request(LogCursor cursor, LogFollower follower) {
    schedule(cursor, Duration.ZERO).add(follower);
  }

  private synchronized List<LogFollower> schedule(LogCursor cursor, Duration delay) {
    return waiting.computeIfAbsent(
        cursor,
        key -> {
          var unused =
              threads.schedule(() -> serve(cursor), delay.toMillis(), TimeUnit.MILLISECONDS);
          return new ArrayList<>();
        });
  }

  private synchronized List<LogFollower> take(LogCursor cursor) {
    return Objects.requireNonNull(waiting.remove(cursor)).stream()
        .filter(LogFollower::isOpen)
        .toList();
  }

  private void serve(LogCursor cursor) {
    List<LogFollower> followers = take(cursor);
    if (followers.isEmpty()) {
      return;
    }
    try {
      LogPiece known = cache.after(cursor);
      // Each of them was allowed to read this log, and it is the same for all.
      Found found =
          known == null
              ? read(followers.get(0).services(), cursor)
              : new Found(known, LogPiece.FINISHED);
      if (found.tail() != LogPiece.FINISHED) {
        // Whoever gets there waits out the pause, however fast the log grows.
        schedule(cursor.at(found.tail()), POLL_PAUSE);
      }
      followers.forEach(follower -> follower.resume(found.first(), found.tail()));
    } catch (RuntimeException e) {
      followers.forEach(follower -> follower.readFailed(e));
    }
  }

  private Found read(Services services, LogCursor from) {
    // The run is read before its log, so that one which has ended has no entry still to come.
    RunRecord run =
        services
            .runs()
            .find(from.runId())
            .filter(found -> found.executionId().equals(from.executionId()))
            .orElseThrow(() -> ServiceException.notFound("The run has been deleted."));
    PlainLog log = new PlainLog(services, links, run);
    Pieces pieces = new Pieces(from);
    if (from.position() == LogPiece.START) {
      pieces.add(LogPiece.of(0, log.introduction()));
    }
    for (List<LogLine> page = services.runs().log(run.id(), pieces.position());
        !page.isEmpty();
        page = services.runs().log(run.id(), pieces.position())) {
      for (LogLine line : page) {
        LogPiece known = cache.after(from.at(pieces.position()));
        pieces.add(known == null ? LogPiece.of(line.position(), log.of(line.entry())) : known);
        if (pieces.bytes > BYTES_AT_A_TIME) {
          return new Found(pieces.first, LogPiece.FINISHED);
        }
      }
    }
    RunEnd end = run.end();
    if (end != null) {
      if (pieces.position() != LogPiece.SUMMED_UP) {
        pieces.add(LogPiece.of(LogPiece.SUMMED_UP, log.summary(end)));
      }
      pieces.add(LogPiece.end(end.result().status()));
    }
    return new Found(pieces.first, pieces.position());
  }

  /**
   * What a read found.
   *
   * @param first null if there is nothing new
   * @param tail where the log of an open run ends for now, if the read came that far
   */
  private record Found(@Nullable LogPiece first, long tail) {}

  /** Puts pieces in the cache, each after the one before. */
  private final class Pieces {
    private LogCursor cursor;
    private @Nullable LogPiece first;
    private long bytes;

    Pieces(LogCursor from) {
      cursor = from;
    }

    long position() {
      return cursor.position();
    }

    void add(LogPiece piece) {
      cache.put(cursor, piece);
      cursor = cursor.at(piece.position());
      first = first == null ? piece : first;
      bytes += piece.size();
    }
  }
}
