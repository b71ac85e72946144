package dev.sutler.activities.lifecycle;

import dev.sutler.activities.apply.EvaluatedStep;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.provision.Attempt;
import dev.sutler.activities.provision.Outcome;
import dev.sutler.activities.provision.Reach;
import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.session.DiskSpace;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Step;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.Attempts;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.schemas.EventType;
import dev.sutler.workflows.api.AttemptRef;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one attempt of a step, or takes it up wherever a crash left it. */
public final class StepAttempt {

  private static final String NO_ROOM = "Waiting for room: the worker's disk is full.";

  private final StepContext context;
  private final RunSession session;
  private final Journal journal;
  private final AttemptEnding ending;

  public StepAttempt(RunSession session, AttemptRef ref) {
    this.context = StepContext.of(session, ref);
    this.session = session;
    this.journal = session.journal();
    this.ending = new AttemptEnding(context);
  }

  /** Takes the attempt as far as it can go: to its end, or to a host that does not answer yet. */
  public AttemptRecord run() throws InterruptedException {
    boolean keepsSlot = false;
    try {
      AttemptRecord record = context.stored().orElse(null);
      if (record == null
          && context.isFirst()
          && ProviderCalls.onlyRecords(session, context.operation())) {
        new ProviderCalls(session, context.number()).call();
      }
      if (record == null || record instanceof AttemptRecord.Waiting) {
        session.takeSlot(context.number());
        record = start((AttemptRecord.Waiting) record);
      } else if (record instanceof AttemptRecord.Started) {
        session.takeSlotAtOnce(context.number());
      }
      if (record instanceof AttemptRecord.Started started) {
        record = follow(started);
      }
      if (record instanceof AttemptRecord.Ended ended) {
        keepsSlot = ended.goesOn() && !context.makesReady();
        if (ended.stops() || (ended.goesOn() && context.isLast())) {
          leaveHosts();
        }
      }
      return record;
    } finally {
      if (!keepsSlot) {
        session.releaseSlot(context.number());
      }
    }
  }

  /**
   * Tries the host once, and returns if {@link #run} has something new to say about it.
   *
   * @throws NotNow if it is still to be waited for
   */
  public void probeHost() throws InterruptedException {
    if (!(context.stored().orElse(null) instanceof AttemptRecord.Waiting waiting)) {
      return;
    }
    Visit visit = waiting.target();
    if (lacksRoom(visit)) {
      throw new NotNow(NO_ROOM);
    }
    Reach reach = session.jobs().interruptibly(() -> session.provisioners().reach(visit));
    Duration left = Duration.between(Instant.now(), waiting.deadline());
    if (reach instanceof Reach.NotYet notYet && left.toMillis() > 0) {
      String news = waitFor(waiting.secrets(), visit, waiting, waiting.deadline(), notYet).cause();
      throw new NotNow(news, Collections.min(List.of(left, notYet.retryAfter())));
    }
  }

  private AttemptRecord start(AttemptRecord.@Nullable Waiting waiting) throws InterruptedException {
    Instance instance = context.instance();
    EvaluatedStep evaluated;
    try {
      evaluated =
          session.changes().applier().step(context.operation(), instance, context.ref().step());
    } catch (DiagnosticsException e) {
      return ending.unusable(e.getMessage());
    }
    Step step = evaluated.step();
    Visit visit = Visits.forStep(session.run(), instance, step);
    Instant began = Instant.now();
    if (lacksRoom(visit)) {
      return tell(new AttemptRecord.Waiting(visit, step.secrets(), began, NO_ROOM), waiting);
    }
    Reach reach = session.jobs().interruptibly(() -> session.provisioners().reach(visit));
    if (reach instanceof Reach.Reached reached) {
      String id = context.ref().step() + "-" + context.ref().attempt();
      Attempt attempt =
          new Attempt(visit.heldTo(reached.pins()), id, step, reached.bootId(), Instant.now());
      return writeDown(
          new AttemptRecord.Started(
              attempt,
              evaluated.digest(),
              evaluated.captureSensitive(),
              session.workplace().site().disk()));
    }
    if (!(reach instanceof Reach.NotYet notYet)) {
      return ending.unreachable(evaluated, ((Reach.Never) reach).cause());
    }
    Duration timeout = visit.connection() == null ? Duration.ZERO : visit.connection().timeout();
    Instant deadline = waiting == null ? began.plus(timeout) : waiting.deadline();
    if (Instant.now().isBefore(deadline)) {
      return waitFor(step.secrets(), visit, waiting, deadline, notYet);
    }
    return ending.unreachable(
        evaluated,
        "gave up on %s after its timeout of %s: %s. %s"
            .formatted(
                visit.connection(), Wording.duration(timeout), notYet.cause(), notYet.advice()));
  }

  /**
   * A local command keeps its claim and its output on the worker's disk, and fails if it cannot.
   */
  private boolean lacksRoom(Visit visit) {
    return visit.connection() == null
        && DiskSpace.isFull(session.workplace().site().attemptsFolder());
  }

  private AttemptRecord.Waiting waitFor(
      List<String> secrets,
      Visit visit,
      AttemptRecord.@Nullable Waiting before,
      Instant deadline,
      Reach.NotYet notYet) {
    String cause =
        journal
            .masker()
            .with(secrets)
            .safe("Waiting for " + visit.connection() + ": " + notYet.cause());
    return tell(new AttemptRecord.Waiting(visit, secrets, deadline, cause), before);
  }

  /** Tells the user only what is new, as a host may be tried hundreds of times. */
  private AttemptRecord.Waiting tell(
      AttemptRecord.Waiting waiting, AttemptRecord.@Nullable Waiting before) {
    String cause = waiting.cause();
    if (before == null || !before.cause().equals(cause)) {
      journal.write(
          entry -> {
            session.refuseIfStopping();
            context.begin(entry);
            entry.tables().attempts().save(context.ref(), waiting);
            context.progress(entry, cause, context.ofAttempt(What.WAITING));
          });
    }
    return waiting;
  }

  private AttemptRecord.Started writeDown(AttemptRecord.Started started) {
    Step step = started.attempt().step();
    int attempt = context.ref().attempt();
    String of =
        attempt == 1 ? "" : ", attempt %d of %d".formatted(attempt, step.retry().attempts());
    journal.write(
        entry -> {
          session.refuseIfStopping();
          context.begin(entry);
          entry.tables().attempts().save(context.ref(), started);
          context.announce(entry, EventType.STEP_STARTED, null, null);
          context.progress(
              entry,
              context.masker(step).safe(context.name() + of + what(step.action())),
              context.ofAttempt(What.STEP_STARTED));
        });
    return started;
  }

  private static String what(Action action) {
    if (action instanceof Action.LocalExec local) {
      return local.quiet() ? "" : ": " + local.command().strip();
    }
    String host = " on " + ((Action.Remote) action).connection();
    return action instanceof Action.Upload upload ? host + ": " + upload.destination() : host;
  }

  private AttemptRecord follow(AttemptRecord.Started started) throws InterruptedException {
    Attempt attempt = started.attempt();
    boolean outIsSecret = attempt.step().capture() != null && started.captureSensitive();
    AttemptLog log = new AttemptLog(context, context.masker(attempt.step()), outIsSecret);
    Outcome outcome =
        started.isWithinReachOf(session.workplace().site().disk())
            ? session.jobs().interruptibly(() -> session.provisioners().run(attempt, log))
            : new Outcome.Unknown("the worker that ran it was lost, and its outcome with it");
    if (attempt.visit().connection() == null) {
      session.workplace().saveFiles();
    }
    String tail = log.finish();
    if (outcome instanceof Outcome.Failed || outcome instanceof Outcome.Unknown) {
      // It may have been killed on purpose, and whoever did that knows the true cause.
      session.refuseIfStopping();
    }
    AttemptRecord.Ended ended = ending.of(started, outcome, tail);
    if (!(outcome instanceof Outcome.Unknown)) {
      session.provisioners().forget(attempt);
    }
    return ended;
  }

  private void leaveHosts() {
    List<Attempts.Numbered> attempts =
        journal.read(
            tables -> tables.attempts().of(context.ref().operation().runId(), context.number()));
    Visits.of(attempts.stream().map(Attempts.Numbered::record).toList())
        .forEach(session.provisioners()::leave);
  }
}
