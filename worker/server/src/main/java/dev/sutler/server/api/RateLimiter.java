package dev.sutler.server.api;

import dev.sutler.server.api.http.ApiLimits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A token bucket for each key. Safe for many threads. */
final class RateLimiter {
  /** Past this, the longest unused key starts afresh, so that memory is bounded. */
  private static final int MOST_KEYS = 10_000;

  private final long interval;
  private final long tolerance;

  /** When each key's bucket will be full again, in the order of use. */
  private final Map<String, Long> fullAt = new LinkedHashMap<>(16, 0.75f, true);

  RateLimiter(ApiLimits.Rate rate) {
    interval = TimeUnit.SECONDS.toNanos(1) / rate.perSecond();
    tolerance = interval * rate.burst();
  }

  synchronized boolean allows(String key) {
    long now = System.nanoTime();
    long debt = Math.max(0, fullAt.getOrDefault(key, now) - now) + interval;
    if (debt > tolerance) {
      return false;
    }
    fullAt.put(key, now + debt);
    if (fullAt.size() > MOST_KEYS) {
      fullAt.remove(fullAt.keySet().iterator().next());
    }
    return true;
  }
}
