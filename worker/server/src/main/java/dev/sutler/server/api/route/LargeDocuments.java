package dev.sutler.server.api.route;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sutler.language.value.Heap;
import dev.sutler.server.api.http.ApiReply;
import dev.sutler.server.api.http.HttpRefusal;
import dev.sutler.server.api.http.ProblemReplies;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;

/** Lets only a few requests work on a whole state or plan at once, as the heap is the runs' too. */
final class LargeDocuments {
  private static final int AT_ONCE = 2;
  private static final int SMALL_BYTES = 64 << 10;
  private static final String BUSY = "The worker is busy with other states and plans. Try again.";
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Semaphore turns = new Semaphore(AT_ONCE, true);
  private final AtomicLong unsentBytes = new AtomicLong();

  /** A success, which is refused while slow clients keep too many large ones in memory. */
  ApiReply reply(String type, byte[] body) {
    ApiReply reply = ApiReply.of(HttpStatus.OK_200, type, body);
    if (body.length <= SMALL_BYTES) {
      return reply;
    }
    return (response, callback) -> {
      Request.addCompletionListener(
          response.getRequest(), failure -> unsentBytes.addAndGet(-body.length));
      boolean full = unsentBytes.getAndAdd(body.length) > 2 * Heap.stateSize();
      (full ? ProblemReplies.of(HttpStatus.SERVICE_UNAVAILABLE_503, BUSY) : reply)
          .send(response, callback);
    };
  }

  <T> T inTurn(Supplier<T> work) {
    if (!Uninterruptibles.tryAcquireUninterruptibly(turns, PATIENCE)) {
      throw new HttpRefusal(HttpStatus.SERVICE_UNAVAILABLE_503, BUSY);
    }
    try {
      return work.get();
    } finally {
      turns.release();
    }
  }
}
