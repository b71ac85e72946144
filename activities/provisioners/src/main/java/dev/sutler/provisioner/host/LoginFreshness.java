package dev.sutler.provisioner.host;

import dev.sutler.provisioner.protocol.LoginSources;
import dev.sutler.provisioner.transport.HostLogin;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a login still gives a step what a new one would: groups, limits, shell and
 * environment. Times are those of {@link System#nanoTime}. Safe for many threads.
 */
public final class LoginFreshness {

  /**
   * What is known of one login.
   *
   * @param askedAt when the call that made it began
   * @param madeAt when that call returned
   * @param sources what it was made from; null as long as that has not been shown
   */
  private record Known(long askedAt, long madeAt, @Nullable List<String> sources) {}

  private final Map<HostLogin, Known> logins = new WeakHashMap<>();

  /** Notes that a call which began at this time has just started a shell under the login. */
  public synchronized void saw(HostLogin login, long askedAt) {
    logins.putIfAbsent(login, new Known(askedAt, System.nanoTime(), null));
  }

  /** Whether the login will do for a step that began to connect at {@code wantedAt}. */
  public synchronized boolean isFresh(HostLogin login, long wantedAt, Optional<LoginSources> now) {
    Known known = logins.get(login);
    if (known == null) {
      return false;
    }

    Duration age = Duration.ofNanos(System.nanoTime() - known.askedAt());
    boolean justMade = known.madeAt() - wantedAt >= 0;
    // A first listing comes after the login, so it counts only if nothing has changed in between.
    if (known.sources() == null
        && justMade
        && now.filter(sources -> sources.unchangedFor().compareTo(age) > 0).isPresent()) {
      logins.put(login, new Known(known.askedAt(), known.madeAt(), now.get().lines()));
    }
    return justMade || now.filter(sources -> sources.lines().equals(known.sources())).isPresent();
  }
}
