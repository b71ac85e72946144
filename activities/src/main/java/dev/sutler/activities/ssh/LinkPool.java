package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.sshd.common.channel.exception.SshChannelOpenException;
import org.jspecify.annotations.Nullable;

/** The connections of one account. Callers who arrive together share one dial and its result. */
final class LinkPool {
  private final Account account;
  private final @Nullable LinkPool bastions;
  private final Refusals refusals;
  private final List<Link> links = new ArrayList<>();
  private final Map<Trust, Future<Link>> dials = new HashMap<>();
  private boolean closed;

  LinkPool(Account account, @Nullable LinkPool bastions) {
    this.account = account;
    this.bastions = bastions;
    this.refusals = new Refusals(account.hop().password() != null);
  }

  static UnreachableException closedException() {
    return UnreachableException.never("the run's connections are closed");
  }

  Shell open(Trust trust, Duration timeout, String commandLine, boolean terminal)
      throws UnreachableException, InterruptedException {
    while (true) {
      Link link = reserve(trust, timeout);
      try {
        return SshShell.start(link, commandLine, terminal);
      } catch (IOException | IllegalStateException e) {
        boolean interrupted = Thread.interrupted();
        boolean refused = e.getCause() instanceof SshChannelOpenException;
        if (refused) {
          link.refused();
        } else if (!interrupted) {
          link.retire();
        }
        link.release();
        if (interrupted) {
          throw new InterruptedException();
        }
        if (!link.proven() && !link.usable()) {
          throw UnreachableException.notYet(
              refused ? "the host refused to start a session" : "the connection broke after login",
              "Check that this user may run commands over SSH.");
        }
      }
    }
  }

  /** A connection with room taken on it, made if there is none. */
  Link reserve(Trust trust, Duration timeout) throws UnreachableException, InterruptedException {
    while (true) {
      Future<Link> dial;
      synchronized (this) {
        if (closed) {
          throw closedException();
        }
        links.removeIf(link -> !link.usable());
        for (Link link : links) {
          if (link.reserve(trust)) {
            return link;
          }
        }
        dial = dials.computeIfAbsent(trust, keys -> Background.call(() -> dial(keys, timeout)));
      }
      Link made = await(dial);
      if (!made.usable() && !made.proven()) {
        throw UnreachableException.notYet(
            "the host ended the connection after login",
            "Check that this user may run commands over SSH.");
      }
    }
  }

  private Link dial(Trust trust, Duration timeout)
      throws UnreachableException, InterruptedException {
    try {
      refusals.holdBack();
      Link link = new Dialer(account, trust, timeout, bastions).dial();
      refusals.clear();
      synchronized (this) {
        links.add(link);
        if (closed) {
          link.retire();
        }
        link.closeWhenIdle();
      }
      return link;
    } catch (UnreachableException e) {
      throw e.isRefusal() ? refusals.note(e, timeout) : e;
    } finally {
      synchronized (this) {
        dials.remove(trust);
      }
    }
  }

  private static Link await(Future<Link> dial) throws UnreachableException, InterruptedException {
    try {
      return dial.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnreachableException unreachable) {
        throw unreachable;
      }
      throw new IllegalStateException("The SSH client failed", e);
    }
  }

  synchronized void close() {
    closed = true;
    links.forEach(Link::close);
    links.clear();
  }
}
