package dev.sutler.server.api.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.Services;
import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.api.http.Bearer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingCallback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends a log to one client, with one write under way at most. A slow client just stays behind: it
 * holds one piece and one buffer, and what has left the cache by then is read again.
 */
final class LogFollower extends IteratingCallback {
  private static final Logger LOG = LoggerFactory.getLogger(LogFollower.class);
  private static final byte[] KEEP_ALIVE = ":\n\n".getBytes(UTF_8);

  private final Bearer bearer;
  private final LogQuery query;
  private final Response response;
  private final Callback callback;
  private final LogPieceCache cache;
  private final SharedLogReader reader;
  private final AtomicBoolean keepAliveDue = new AtomicBoolean();

  private volatile boolean open = true;
  private volatile boolean waiting;
  private volatile @Nullable LogPiece handedOver;
  private volatile long lastPosition = LogPiece.FINISHED;
  private volatile @Nullable Throwable stop;

  // Only process() uses these, and Jetty runs it on one thread at a time.
  private LogCursor cursor;
  private long toSkip;
  private @Nullable LogPiece sending;
  private int sent;

  LogFollower(
      Bearer bearer,
      LogQuery query,
      LogCursor cursor,
      Response response,
      Callback callback,
      LogPieceCache cache,
      SharedLogReader reader) {
    this.bearer = bearer;
    this.query = query;
    this.cursor = cursor;
    this.toSkip = query.offset();
    this.response = response;
    this.callback = callback;
    this.cache = cache;
    this.reader = reader;
  }

  Bearer bearer() {
    return bearer;
  }

  Services services() {
    return bearer.services();
  }

  boolean isOpen() {
    return open;
  }

  /** Takes what the read that it asked for has found: see {@link SharedLogReader}. */
  void resume(@Nullable LogPiece next, long tail) {
    handedOver = next;
    if (!query.follow()) {
      lastPosition = Math.min(lastPosition, tail);
    }
    waiting = false;
    iterate();
  }

  void readFailed(RuntimeException failure) {
    if (!(failure instanceof ServiceException)) {
      LOG.error("A run's log cannot be read.", failure);
    }
    breakOff("The log cannot be read.");
  }

  void keepAlive() {
    if (query.events()) {
      keepAliveDue.set(true);
      iterate();
    }
  }

  /** Ends the answer so that the client cannot take it for whole. */
  void breakOff(String why) {
    stop = new EofException(why);
    iterate();
  }

  /**
   * Jetty does not read from a connection while it answers, so a client that leaves a quiet log
   * would keep its place until the next write. No other request can follow on this connection.
   */
  void dropIfGone() {
    EndPoint connection =
        response.getRequest().getConnectionMetaData().getConnection().getEndPoint();
    try {
      if (query.follow() && waiting && connection.fill(BufferUtil.allocate(1)) < 0) {
        breakOff("The client has left.");
      }
    } catch (IOException e) {
      breakOff("The client has left.");
    }
  }

  @Override
  protected Action process() throws Throwable {
    if (stop != null) {
      throw stop;
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    // Read once, as the reader may answer at any moment.
    boolean asked = waiting;
    if (!asked) {
      gather(out);
    }
    if (keepAliveDue.getAndSet(false) && out.size() == 0) {
      out.writeBytes(KEEP_ALIVE);
    }
    if (out.size() > 0 || (query.follow() && !response.isCommitted())) {
      response.write(false, ByteBuffer.wrap(out.toByteArray()), this);
      return Action.SCHEDULED;
    }
    if (asked) {
      return Action.IDLE;
    }
    if (cursor.position() >= lastPosition) {
      return Action.SUCCEEDED;
    }
    waiting = true;
    reader.request(cursor, this);
    return Action.IDLE;
  }

  @Override
  protected void onCompleteSuccess() {
    open = false;
    callback.succeeded();
  }

  @Override
  protected void onCompleteFailure(Throwable cause) {
    open = false;
    callback.failed(cause);
  }

  /** Copies what is at hand, up to the size of one write. */
  private void gather(ByteArrayOutputStream out) {
    while (out.size() < ApiLimits.WRITE_BYTES) {
      LogPiece piece = sending == null ? next() : sending;
      if (piece == null) {
        return;
      }
      byte[] bytes = query.events() ? piece.events() : piece.text();
      int skipped = (int) Math.min(toSkip, bytes.length - sent);
      toSkip -= skipped;
      sent += skipped;
      int length = Math.min(bytes.length - sent, ApiLimits.WRITE_BYTES - out.size());
      out.write(bytes, sent, length);
      sent += length;
      sending = piece;
      if (sent == bytes.length) {
        cursor = cursor.at(piece.position());
        sending = null;
        sent = 0;
      }
    }
  }

  private @Nullable LogPiece next() {
    LogPiece given = handedOver;
    handedOver = null;
    if (cursor.position() >= lastPosition) {
      return null;
    }
    return given == null ? cache.after(cursor) : given;
  }
}
