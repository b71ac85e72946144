package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Login;
import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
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

  private record Opened(Login login, Reach.Reached reached) {}

  /** Work on a shell. It returns only when the shell's script has nothing left to do. */
  interface Talk<T, E extends Exception> {
    T with(Exchange exchange) throws IOException, InterruptedException, E;
  }

  /** One wait of a shell for its next script, told by its identity from the shell's other waits. */
  private record Spare(Exchange exchange) {}

  private final Dialect dialect;
  private final AtomicReference<@Nullable Spare> spare = new AtomicReference<>();
  private final Set<String> toForget = new ConcurrentSkipListSet<>();
  private volatile @Nullable Opened opened;

  Site(Visit visit, Dialect dialect) {
    checked(visit.id());
    this.dialect = dialect;
  }

  Dialect dialect() {
    return dialect;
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
    Exchange exchange = null;
    try {
      Opened known = opened;
      if (known != null && dialect.reusesShells() && spareAnswers(visit, known)) {
        return known.reached();
      }
      discardSpare();
      exchange = open(visit, false);
      if (known == null || dialect.reusesShells() || !known.login().equals(exchange.login())) {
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
      return new Reach.NotYet(
          String.valueOf(e.getMessage()), dialect.advice(), Duration.ofSeconds(1));
    } finally {
      if (exchange != null) {
        exchange.close();
      }
    }
  }

  private boolean spareAnswers(Visit visit, Opened known) throws InterruptedException {
    try {
      return spare.get() != null
          && askOnce(visit, dialect.booted()).equals(new Event("booted", known.reached().bootId()));
    } catch (IOException e) {
      return false;
    }
  }

  private Opened openFolder(Visit visit, Exchange exchange)
      throws IOException, InterruptedException {
    try {
      exchange.run(dialect.opening(visit));
      Event answer = exchange.next(ANSWER_LIMIT);
      if (answer.is("opened")) {
        Login login = exchange.login();
        return new Opened(login, new Reach.Reached(answer.detail(), login.pins()));
      }
      if (answer.is("failed")) {
        throw UnreachableException.never(
            exchange.explain(
                "nothing can be written in " + dialect.places(visit) + "; is the disk full?"));
      }
      throw new IOException(exchange.explain("the login shell does not answer"));
    } catch (IOException e) {
      // What a new machine does at login can change, but not for a login that is already made.
      exchange.login().retire();
      throw e;
    }
  }

  private void keep(Exchange exchange) {
    Spare kept = new Spare(exchange);
    Spare replaced = spare.getAndSet(kept);
    if (replaced != null) {
      replaced.exchange().close();
    }
    Background.after(
        SPARE_LIMIT,
        () -> {
          if (spare.compareAndSet(kept, null)) {
            exchange.close();
          }
        });
  }

  void discardSpare() {
    Spare unused = spare.getAndSet(null);
    if (unused != null) {
      unused.exchange().close();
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
    return new Exchange(dialect.start(visit, terminal), dialect);
  }

  /**
   * Runs a script in the visit's folder. If that is not there, the only event is "absent" with the
   * boot id.
   */
  <T, E extends Exception> T enter(Visit visit, String script, Talk<T, E> talk)
      throws IOException, InterruptedException, E {
    Spare ready = spare.getAndSet(null);
    Exchange exchange = ready == null ? open(visit, false) : ready.exchange();
    List<String> forgotten = List.copyOf(toForget);
    exchange.onBegin(() -> forgotten.forEach(toForget::remove));
    boolean reusable = false;
    try {
      exchange.run(dialect.entering(visit, forgotten, script));
      T result = talk.with(exchange);
      reusable = dialect.reusesShells();
      return result;
    } finally {
      if (reusable) {
        keep(exchange);
      } else {
        exchange.close();
      }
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
    return enter(
        visit,
        script,
        exchange -> {
          Event answer = exchange.next(ANSWER_LIMIT);
          if (answer.equals(Event.SILENCE)) {
            throw new IOException("the shell does not answer");
          }
          return answer;
        });
  }

  /** For a visit whose folder is about to go whole. */
  void dropForgetting() {
    toForget.clear();
  }

  /** Has the next script, whichever it is, remove the attempt's files. */
  void forgetLater(String attemptId) {
    toForget.add(checked(attemptId));
  }

  boolean hasForgetting() {
    return !toForget.isEmpty();
  }
}
