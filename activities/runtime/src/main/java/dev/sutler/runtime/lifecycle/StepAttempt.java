package dev.sutler.runtime.lifecycle;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.attempt.ReachResult;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.session.DiskSpace;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.EventType;
import dev.sutler.terraform.apply.EvaluatedStep;
import dev.sutler.terraform.state.Instance;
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
  private final FencedRunWriter writer;
  private final AttemptOutcomeRecorder outcomes;
  private final HostPinRenewal pins;

  public StepAttempt(RunSession session, AttemptRef ref) {
    this.context = StepContext.of(session, ref);
    this.session = session;
    this.writer = session.writer();
    this.outcomes = new AttemptOutcomeRecorder(context);
    this.pins = new HostPinRenewal(context);
  }

  /** Takes the attempt as far as it can go: to its end, or to a host that does not answer yet. */
  public AttemptRecord run() throws InterruptedException {
    boolean keepsSlot = false;
    try {
      AttemptRecord record = context.stored().orElse(null);
      if (record == null) {
        context.createIfOnlyRecord();
      }
      if (record == null || record instanceof AttemptRecord.Waiting) {
        session.slots().take(context.number());
        record = start((AttemptRecord.Waiting) record);
      } else if (record instanceof AttemptRecord.Started) {
        session.slots().takeAtOnce(context.number());
      }
      if (record instanceof AttemptRecord.Started started) {
        record = follow(started);
      }
      if (record instanceof AttemptRecord.Ended ended) {
        keepsSlot = ended.goesOn() && !context.makesReady();
        context.leaveHostsIfDone(ended);
      }
      return record;
    } finally {
      if (!keepsSlot) {
        session.slots().release(context.number());
      }
    }
  }

  /**
   * Tries the host once, and returns if {@link #run} has something new to say about it.
   *
   * @throws RetryableException if it is still to be waited for
   */
  public void probeHost() throws InterruptedException {
    if (!(context.stored().orElse(null) instanceof AttemptRecord.Waiting waiting)) {
      return;
    }
    ExecutionTarget target = waiting.target();
    if (lacksRoom(target)) {
      throw new RetryableException(NO_ROOM);
    }
    ReachResult reach = session.jobs().interruptibly(() -> session.provisioners().reach(target));
    Duration left = Duration.between(writer.now(), waiting.deadline());
    if (reach instanceof ReachResult.NotYet notYet && left.toMillis() > 0) {
      String news = waitFor(waiting.secrets(), target, waiting, waiting.deadline(), notYet).cause();
      throw new RetryableException(news, Collections.min(List.of(left, notYet.retryAfter())));
    }
  }

  private AttemptRecord start(AttemptRecord.@Nullable Waiting waiting) throws InterruptedException {
    Instance instance = context.instance();
    EvaluatedStep evaluated;
    try {
      evaluated =
          session.apply().applier().step(context.operation(), instance, context.ref().step());
    } catch (DiagnosticsException e) {
      return outcomes.unusable(e);
    }
    if (context.recorder().isNeedless(instance, context.planned(), evaluated)) {
      return outcomes.unchanged();
    }
    Step step = evaluated.step();
    if (step.action() instanceof StepAction.Wait) {
      throw new NonRetryableException(context.name() + " has nothing to run.");
    }
    List<ExecutionTarget> earlier = context.isFirst() ? List.of() : context.targets();
    ExecutionTarget target =
        ExecutionTargets.forStep(
            session.run(), instance, step, pins.isProvisional(instance), earlier);
    for (ExecutionTarget other : ExecutionTargets.open(earlier)) {
      if (waiting == null && ExecutionTargets.ends(target, other)) {
        pins.beforeLeaving(other);
        session.provisioners().cleanUp(other);
      }
    }
    Instant began = writer.now();
    if (lacksRoom(target)) {
      return recordWait(new AttemptRecord.Waiting(target, step.secrets(), began, NO_ROOM), waiting);
    }
    ReachResult reach = session.jobs().interruptibly(() -> session.provisioners().reach(target));
    if (reach instanceof ReachResult.Reached reached) {
      String id = context.ref().step() + "-" + context.ref().attempt();
      ExecutionTarget pinned = target.pinnedTo(reached.pins());
      Step placed = new UploadRecorder(context).placed(instance, evaluated, pinned);
      Attempt attempt = new Attempt(pinned, id, placed, reached.bootId(), writer.now());
      return writeDown(
          new AttemptRecord.Started(
              attempt,
              evaluated.digest(),
              evaluated.captureSensitive(),
              session.runEnvironment().worker().disk(),
              evaluated.inputs()));
    }
    if (!(reach instanceof ReachResult.NotYet notYet)) {
      return outcomes.unreachable(evaluated, ((ReachResult.Never) reach).cause());
    }
    Duration timeout = target.connection() == null ? Duration.ZERO : target.connection().timeout();
    Instant deadline = waiting == null ? began.plus(timeout) : waiting.deadline();
    if (writer.now().isBefore(deadline)) {
      return waitFor(step.secrets(), target, waiting, deadline, notYet);
    }
    return outcomes.unreachable(
        evaluated,
        "gave up on %s after its timeout of %s: %s. %s"
            .formatted(
                target.connection(),
                ProgressText.duration(timeout),
                notYet.cause(),
                notYet.advice()));
  }

  /**
   * A local command keeps its claim and its output on the worker's disk, and fails if it cannot.
   */
  private boolean lacksRoom(ExecutionTarget target) {
    return target.connection() == null
        && DiskSpace.isFull(session.runEnvironment().worker().attemptsFolder());
  }

  private AttemptRecord.Waiting waitFor(
      List<String> secrets,
      ExecutionTarget target,
      AttemptRecord.@Nullable Waiting before,
      Instant deadline,
      ReachResult.NotYet notYet) {
    String cause =
        writer
            .masker()
            .with(secrets)
            .safe("Waiting for " + target.connection() + ": " + notYet.cause());
    return recordWait(new AttemptRecord.Waiting(target, secrets, deadline, cause), before);
  }

  /** Tells the user only what is new, as a host may be tried hundreds of times. */
  private AttemptRecord.Waiting recordWait(
      AttemptRecord.Waiting waiting, AttemptRecord.@Nullable Waiting before) {
    String cause = waiting.cause();
    if (before == null || !before.cause().equals(cause)) {
      writer.write(
          transaction -> {
            session.refuseIfStopping();
            context.begin(transaction);
            transaction.tables().attempts().save(context.ref(), waiting);
            context.progress(transaction, cause, context.ofAttempt(What.WAITING));
          });
    }
    return waiting;
  }

  private AttemptRecord.Started writeDown(AttemptRecord.Started started) {
    Step step = started.attempt().step();
    int attempt = context.ref().attempt();
    String of =
        attempt == 1 ? "" : ", attempt %d of %d".formatted(attempt, step.retry().attempts());
    writer.write(
        transaction -> {
          session.refuseIfStopping();
          context.begin(transaction);
          transaction.tables().attempts().save(context.ref(), started);
          context.announce(transaction, EventType.STEP_STARTED);
          context.progress(
              transaction,
              context.masker(step).safe(context.name() + of + what(step.action())),
              context.ofAttempt(What.STEP_STARTED));
        });
    return started;
  }

  private static String what(StepAction action) {
    if (action instanceof StepAction.LocalExec local) {
      return local.quiet() ? "" : ": " + local.command().strip();
    }
    String host = " on " + ((StepAction.Remote) action).connection();
    return action instanceof StepAction.Upload upload ? host + ": " + upload.destination() : host;
  }

  /** Another worker may have started it, so its start is stored by the store's clock. */
  private Attempt byOwnClock(Attempt stored) {
    if (stored.step().timeout() == null) {
      return stored;
    }
    Duration age = Duration.between(stored.startedAt(), writer.now());
    return new Attempt(
        stored.target(), stored.id(), stored.step(), stored.bootId(), Instant.now().minus(age));
  }

  private AttemptRecord follow(AttemptRecord.Started started) throws InterruptedException {
    Attempt attempt = byOwnClock(started.attempt());
    boolean outIsSecret = attempt.step().capture() != null && started.captureSensitive();
    AttemptLog log = new AttemptLog(context, context.masker(attempt.step()), outIsSecret);
    AttemptOutcome outcome =
        started.isWithinReachOf(session.runEnvironment().worker().disk())
            ? session.jobs().interruptibly(() -> session.provisioners().run(attempt, log))
            : new AttemptOutcome.Unknown(
                "the worker that ran it was lost, and its outcome with it");
    if (attempt.target().connection() == null) {
      session.runEnvironment().saveFiles();
    }
    String tail = log.finish();
    if (outcome instanceof AttemptOutcome.Failed || outcome instanceof AttemptOutcome.Unknown) {
      // It may have been killed on purpose, and whoever did that knows the true cause.
      session.refuseIfStopping();
    }
    ExecutionTarget target = pins.after(attempt, outcome);
    new UploadRecorder(context).after(attempt.step(), target, outcome);
    AttemptRecord.Ended ended = outcomes.record(started, target, outcome, tail);
    if (outcome instanceof AttemptOutcome.Succeeded && context.isFollowedByRemoteWork()) {
      session.provisioners().forgetLater(attempt);
    } else if (!(outcome instanceof AttemptOutcome.Unknown)) {
      session.provisioners().forget(attempt);
    }
    return ended;
  }
}
