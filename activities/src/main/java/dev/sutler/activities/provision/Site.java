package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.ShellText.quote;
import static java.util.stream.Collectors.joining;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Login;
import dev.sutler.activities.provision.transport.Transport;
import dev.sutler.activities.provision.transport.UnreachableException;
import dev.sutler.activities.step.Connection;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Where one visit takes place: its folder, and the shells that work in it. */
final class Site {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
  private static final Duration SPARE_LIMIT = Duration.ofSeconds(10);
  private static final int MOST_TRIES = 4;
  private static final String CHECK_SHELL =
      "Check that this user can log in and run /bin/sh, and is not asked to change a password.";

  private record Opened(Login login, Reach.Reached reached) {}

  private final Transport transport;

  /** Shell words for the places where the folder may be, the best first. */
  private final String folders;

  private final AtomicReference<@Nullable Exchange> spare = new AtomicReference<>();
  private final Set<String> toForget = new ConcurrentSkipListSet<>();
  private volatile @Nullable Opened opened;

  Site(Visit visit, Transport transport, Path attemptsFolder) {
    this.transport = transport;
    String id = checked(visit.id());
    this.folders =
        visit.connection() == null
            ? quote(attemptsFolder.resolve(id).toString())
            : "\"${HOME:-$PWD}\"/@ /var/tmp/@ /tmp/@".replace("@", ".sutler-" + id);
  }

  /** Ids become file names in scripts. */
  static String checked(String id) {
    if (!id.matches("[A-Za-z0-9-]+")) {
      throw new IllegalArgumentException("An id is letters, digits and dashes, unlike " + id);
    }
    return id;
  }

  /**
   * Starting a shell shows that the connection is alive, and with it that the boot id still holds.
   * The shell is kept for the attempt that follows, so the proof costs no round trip.
   */
  Reach reach(Visit visit) throws InterruptedException {
    discardSpare();
    Exchange exchange = null;
    try {
      exchange = open(visit, false);
      Opened known = opened;
      if (known == null || !known.login().equals(exchange.login())) {
        known = openFolder(visit, exchange);
        opened = known;
      }
      keep(exchange);
      exchange = null;
      return known.reached();
    } catch (UnreachableException e) {
      return e.retryAfter()
          .<Reach>map(pause -> new Reach.NotYet(e.reason(), e.advice(), pause))
          .orElseGet(() -> new Reach.Never(e.reason()));
    } catch (IOException e) {
      return new Reach.NotYet(String.valueOf(e.getMessage()), CHECK_SHELL, Duration.ofSeconds(1));
    } finally {
      if (exchange != null) {
        exchange.close();
      }
    }
  }

  private Opened openFolder(Visit visit, Exchange exchange)
      throws IOException, InterruptedException {
    try {
      exchange.run(ShellText.OPEN + "open_visit " + folders);
      Event answer = exchange.next(ANSWER_LIMIT);
      if (answer.is("opened")) {
        Login login = exchange.login();
        return new Opened(login, new Reach.Reached(answer.detail(), login.pins()));
      }
      if (answer.is("failed")) {
        String places = visit.connection() == null ? folders : "home, /var/tmp or /tmp";
        throw UnreachableException.never(
            exchange.explain("nothing can be written in " + places + "; is the disk full?"));
      }
      throw new IOException(exchange.explain("the login shell does not answer"));
    } catch (IOException e) {
      // What a new machine does at login can change, but not for a login that is already made.
      exchange.login().retire();
      throw e;
    }
  }

  private void keep(Exchange exchange) {
    Exchange replaced = spare.getAndSet(exchange);
    if (replaced != null) {
      replaced.close();
    }
    Background.after(
        SPARE_LIMIT,
        () -> {
          if (spare.compareAndSet(exchange, null)) {
            exchange.close();
          }
        });
  }

  void discardSpare() {
    Exchange unused = spare.getAndSet(null);
    if (unused != null) {
      unused.close();
    }
  }

  /** The visit, held to the host key that was seen when it was reached. */
  Visit pinned(Visit visit) {
    Opened known = opened;
    return known == null ? visit : visit.heldTo(known.reached().pins());
  }

  /** Drops what is known of the machine, which has restarted or lost the folder. */
  void reset() {
    opened = null;
  }

  Exchange open(Visit visit, boolean terminal) throws UnreachableException, InterruptedException {
    Connection connection = visit.connection();
    return new Exchange(
        connection == null
            ? LocalShell.start()
            : transport.open(connection, visit.pins(), terminal));
  }

  /**
   * Runs a script with {@code $visit} and {@code $boot} set. If the folder is not there, the only
   * event is "absent" with the boot id.
   */
  Exchange enter(Visit visit, String script) throws IOException, InterruptedException {
    Exchange exchange = spare.getAndSet(null);
    if (exchange == null) {
      exchange = open(visit, false);
    }
    List<String> forgotten = List.copyOf(toForget);
    String forgetting = forgotten.stream().map(id -> "forget " + id + "\n").collect(joining());
    exchange.onBegin(() -> forgotten.forEach(toForget::remove));
    try {
      exchange.run(
          "read_boot\nfind_visit "
              + folders
              + " || quit absent \"$boot\"\n"
              + forgetting
              + script
              + "\nexit");
      return exchange;
    } catch (InterruptedException e) {
      exchange.close();
      throw e;
    }
  }

  /**
   * Runs a script that answers with one event and is safe to repeat. It is tried more than once,
   * because a connection can die unnoticed, and Dropbear drops a session that opens as another
   * ends.
   */
  Event ask(Visit visit, String script) throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      try {
        return askOnce(visit, script);
      } catch (IOException e) {
        if (e instanceof UnreachableException || tries == MOST_TRIES) {
          throw e;
        }
      }
    }
  }

  private Event askOnce(Visit visit, String script) throws IOException, InterruptedException {
    try (Exchange exchange = enter(visit, script)) {
      Event answer = exchange.next(ANSWER_LIMIT);
      if (answer.equals(Event.SILENCE)) {
        throw new IOException("the shell does not answer");
      }
      return answer;
    }
  }

  /** Has the next script, whichever it is, remove the attempt's files. */
  void forgetLater(String attemptId) {
    toForget.add(checked(attemptId));
  }

  boolean hasForgetting() {
    return !toForget.isEmpty();
  }
}
