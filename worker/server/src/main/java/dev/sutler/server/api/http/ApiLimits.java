package dev.sutler.server.api.http;

import java.time.Duration;

/**
 * What one worker's API takes. docs/reference/limits.md states the defaults.
 *
 * @param requests of one token
 * @param failedLogins of one address
 * @param idle how long a client may neither send nor take what is waited for
 * @param tokenRecheck how often the tokens of followers are looked up again
 * @param keepAlive how long a stream of events stays silent at most
 */
public record ApiLimits(
    Rate requests,
    Rate failedLogins,
    int followers,
    int followersOfToken,
    Duration idle,
    Duration tokenRecheck,
    Duration keepAlive) {
  public static final ApiLimits DEFAULT =
      new ApiLimits(
          new Rate(300, 1000),
          new Rate(5, 100),
          1000,
          500,
          Duration.ofSeconds(30),
          Duration.ofSeconds(3),
          Duration.ofSeconds(15));

  public static final int BODY_BYTES = 1 << 20;
  public static final int HEADER_BYTES = 8 << 10;
  public static final int CONNECTIONS = 2000;
  public static final int USUAL_PAGE = 100;
  public static final int LARGEST_PAGE = 500;

  /** The JDK copies all that it is given to write into a buffer which the thread then keeps. */
  public static final int WRITE_BYTES = 32 << 10;

  /** So many a second in the long run, and {@code burst} at once. */
  public record Rate(int perSecond, int burst) {}
}
