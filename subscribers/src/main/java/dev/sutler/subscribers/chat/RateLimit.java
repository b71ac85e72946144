package dev.sutler.subscribers.chat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** How many messages a channel may be sent: a burst of eight, and then one every 15 seconds. */
final class RateLimit {
  private static final int BURST = 8;
  private static final Duration INTERVAL = Duration.ofSeconds(15);

  private final InstantSource clock;

  /** The moment at which no message was left to send, or none will be. */
  private Instant spentUntil = Instant.EPOCH;

  RateLimit(InstantSource clock) {
    this.clock = clock;
  }

  long available() {
    return Math.max(0, saved().dividedBy(INTERVAL));
  }

  Duration untilNext() {
    return available() > 0 ? Duration.ZERO : INTERVAL.minus(saved());
  }

  void spend() {
    spentUntil = clock.instant().minus(saved()).plus(INTERVAL);
  }

  private Duration saved() {
    Duration saved = Duration.between(spentUntil, clock.instant());
    Duration most = INTERVAL.multipliedBy(BURST);
    return saved.compareTo(most) > 0 ? most : saved.isNegative() ? Duration.ZERO : saved;
  }
}
