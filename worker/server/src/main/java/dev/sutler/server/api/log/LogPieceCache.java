package dev.sutler.server.api.log;

import com.google.common.collect.MapMaker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * The pieces that were read last, by the place before each. An older one is found for as long as a
 * follower is still sending it, so that a large plan is in memory once. Safe for many threads.
 */
final class LogPieceCache {
  private static final long KEPT_BYTES = 16 << 20;
  private static final int BYTES_AROUND_A_PIECE = 200;

  private final ConcurrentMap<LogCursor, LogPiece> pieces = new MapMaker().weakValues().makeMap();
  private final Deque<LogPiece> kept = new ArrayDeque<>();
  private long keptBytes;

  @Nullable LogPiece after(LogCursor cursor) {
    return pieces.get(cursor);
  }

  synchronized void put(LogCursor cursor, LogPiece piece) {
    pieces.put(cursor, piece);
    kept.add(piece);
    keptBytes += piece.size() + BYTES_AROUND_A_PIECE;
    while (keptBytes > KEPT_BYTES) {
      keptBytes -= kept.remove().size() + BYTES_AROUND_A_PIECE;
    }
  }
}
