package dev.sutler.subscribers.http;

import dev.sutler.client.events.Backoff;
import dev.sutler.client.events.Batch;
import dev.sutler.subscribers.http.PostOutcome.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts messages in order, through an outage of any length, and sets aside those that the target
 * will not take. A server error is blamed on the message only once a later one has got through. For
 * one subscription.
 */
public final class MessageSender {
  /** How long a message gets server errors before later ones are tried. */
  public static final Duration SERVER_ERROR_GRACE = Duration.ofMinutes(1);

  private static final Logger LOG = LoggerFactory.getLogger(MessageSender.class);

  /** These take half a minute. */
  private static final int DOUBTFUL_TRIES = 7;

  private static final int LATER_MESSAGES_PER_TRY = 10;

  private final Set<Batch.Raw> sentAhead = new HashSet<>();

  /** Later messages that got a server error just before another one was taken. */
  private final Set<Batch.Raw> suspects = new HashSet<>();

  private final Set<Batch.Raw> givenUp = new HashSet<>();
  private final HttpTarget target;
  private final SetAside setAside;
  private final Duration serverErrorGrace;
  private long laterTried;

  public MessageSender(HttpTarget target, SetAside setAside, Duration serverErrorGrace) {
    this.target = target;
    this.setAside = setAside;
    this.serverErrorGrace = serverErrorGrace;
  }

  public SetAside setAside() {
    return setAside;
  }

  /** Whether the record was posted before its turn, which has now come. True only once. */
  public boolean takeSentAhead(Batch.Raw record) {
    return sentAhead.remove(record);
  }

  /** Whether the record's message was set aside. True only once. */
  boolean takeSetAside(Batch.Raw record) {
    return givenUp.remove(record);
  }

  /**
   * Returns once the message has been taken or set aside.
   *
   * @param later the messages that wait behind it at the moment
   */
  public void send(HttpMessage message, Supplier<Stream<HttpMessage>> later)
      throws ExecutionException, InterruptedException {
    if (sentAhead.removeAll(message.records())) {
      return;
    }
    Optional<String> refusal = post(message, later);
    if (refusal.isPresent()) {
      for (Batch.Raw record : message.records()) {
        setAside.keep(record, refusal.get());
        givenUp.add(record);
      }
    }
  }

  /** Returns why the message is given up; empty once it has been taken. */
  private Optional<String> post(HttpMessage message, Supplier<Stream<HttpMessage>> later)
      throws InterruptedException {
    Backoff backoff = new Backoff();
    boolean suspect = suspects.removeAll(message.records());
    boolean othersGetThrough = false;
    long failingSince = System.nanoTime();
    int doubts = 0;
    laterTried = 0;
    while (true) {
      PostOutcome outcome = target.post(message);
      Kind kind = outcome.kind();
      if (kind == Kind.TAKEN) {
        return Optional.empty();
      }
      if (kind == Kind.REFUSED || (kind == Kind.DOUBTFUL && ++doubts == DOUBTFUL_TRIES)) {
        return Optional.of(outcome.description());
      }
      if (kind != Kind.SERVER_ERROR) {
        failingSince = System.nanoTime();
        othersGetThrough = false;
      } else if (othersGetThrough) {
        return Optional.of(outcome.description() + ", while it took later messages");
      } else if (suspect || System.nanoTime() - failingSince >= serverErrorGrace.toNanos()) {
        // Right after the failure, so that an outage all but never ends between the two posts.
        othersGetThrough = takesOneOf(later.get());
      }
      Duration wait = Collections.max(List.of(backoff.next(), outcome.retryAfter()));
      wait = othersGetThrough ? outcome.retryAfter() : wait;
      LOG.warn("{}; posting again in {} ms", outcome.description(), wait.toMillis());
      Thread.sleep(wait.toMillis());
    }
  }

  /** Goes on where the last try stopped, so that no number of bad messages hides a good one. */
  private boolean takesOneOf(Stream<HttpMessage> later) throws InterruptedException {
    List<HttpMessage> next =
        later
            .filter(message -> Collections.disjoint(sentAhead, message.records()))
            .skip(laterTried)
            .limit(LATER_MESSAGES_PER_TRY)
            .toList();
    laterTried = next.size() < LATER_MESSAGES_PER_TRY ? 0 : laterTried + next.size();
    List<Batch.Raw> failed = new ArrayList<>();
    for (HttpMessage message : next) {
      Kind kind = target.post(message).kind();
      if (kind == Kind.TAKEN) {
        sentAhead.addAll(message.records());
        suspects.addAll(failed);
        return true;
      }
      if (kind == Kind.UNAVAILABLE) {
        return false;
      }
      failed.addAll(message.records());
    }
    return false;
  }
}
