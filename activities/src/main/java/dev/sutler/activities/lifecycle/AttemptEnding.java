package dev.sutler.activities.lifecycle;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.apply.EvaluatedStep;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.plan.PlannedStep;
import dev.sutler.activities.provision.Outcome;
import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.state.Endpoint;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.Provisioning;
import dev.sutler.activities.state.StepOutcome;
import dev.sutler.activities.state.StepRecord;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.Step;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.Milestone;
import dev.sutler.activities.store.Milestone.What;
import dev.sutler.activities.store.OperationRecord;
import dev.sutler.schemas.EventType;
import dev.sutler.workflows.api.Attempted;
import dev.sutler.workflows.api.Verdict;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Records how an attempt ended, and in the same transaction all that follows from it: the step's
 * end, and the instance's being ready or tainted.
 */
final class AttemptEnding {

  private static final Verdict CONTINUE = new Verdict(Verdict.Next.CONTINUE, Duration.ZERO);
  private static final Verdict STOP = new Verdict(Verdict.Next.STOP, Duration.ZERO);

  private final StepContext context;

  AttemptEnding(StepContext context) {
    this.context = context;
  }

  /** What went wrong, in masked words. */
  private record Fault(String cause, @Nullable Integer exitCode, String tail) {}

  AttemptRecord.Ended of(AttemptRecord.Started started, Outcome outcome, String tail) {
    Step step = started.attempt().step();
    EvaluatedStep evaluated = new EvaluatedStep(step, started.digest(), started.captureSensitive());
    Visit visit = started.attempt().visit();
    Masker masker = context.masker(step);
    if (outcome instanceof Outcome.Failed failed) {
      int attempt = context.ref().attempt();
      Verdict verdict =
          attempt < step.retry().attempts()
              ? new Verdict(Verdict.Next.RETRY, step.retry().delayAfter(attempt))
              : forGood(step);
      return failed(
          evaluated,
          new Fault(masker.safe(failed.cause()), failed.exitCode(), tail),
          verdict,
          visit);
    }
    if (outcome instanceof Outcome.Unknown unknown) {
      return failed(
          evaluated, new Fault(masker.safe(unknown.cause()), null, tail), forGood(step), null);
    }
    // A host may come back from a reboot with a new key, so it is pinned anew by the next step.
    boolean rebooted =
        outcome instanceof Outcome.Succeeded
            && step.action() instanceof Action.RemoteExec exec
            && exec.reboot();
    return passed(evaluated, outcome, rebooted ? visit.acrossRestart() : visit);
  }

  /** The host could not be reached. Waiting for it was no attempt, so there is none to repeat. */
  AttemptRecord.Ended unreachable(EvaluatedStep evaluated, String cause) {
    String remedy =
        context.isHook()
            ? " If the host is gone for good, run again with -skip-destroy-hooks."
            : "";
    Fault fault =
        new Fault(
            context.masker(evaluated.step()).safe(Wording.sentence(cause) + remedy), null, "");
    return failed(evaluated, fault, forGood(evaluated.step()), null);
  }

  /** The step's expressions could not be evaluated. */
  AttemptRecord.Ended unusable(String diagnostics) {
    String remedy =
        context.isHook() ? "\nTo go on without the hook, run again with -skip-destroy-hooks." : "";
    String cause = "it cannot be evaluated.\n" + diagnostics.strip() + remedy;
    return failed(null, new Fault(context.journal().masker().safe(cause), null, ""), STOP, null);
  }

  private static Verdict forGood(Step step) {
    return step.continueOnFailure() ? CONTINUE : STOP;
  }

  private AttemptRecord.Ended passed(EvaluatedStep evaluated, Outcome outcome, Visit visit) {
    boolean skipped = outcome instanceof Outcome.Skipped;
    String captured = outcome instanceof Outcome.Succeeded succeeded ? succeeded.captured() : null;
    var ended =
        new AttemptRecord.Ended(skipped ? Attempted.SKIPPED : Attempted.SUCCEEDED, null, visit);
    context
        .journal()
        .write(
            entry -> {
              entry.tables().attempts().save(context.ref(), ended);
              context.announce(
                  entry, skipped ? EventType.STEP_SKIPPED : EventType.STEP_SUCCEEDED, null, null);
              if (skipped) {
                context.progress(
                    entry,
                    context.name() + " is skipped, as its \"unless\" command succeeded.",
                    context.ofAttempt(What.STEP_SKIPPED));
              } else if (!context.makesReady()) {
                context.progress(entry, "", context.ofAttempt(What.STEP_SUCCEEDED));
              }
              Instance instance =
                  withStep(
                      entry,
                      evaluated,
                      skipped ? StepOutcome.SKIPPED : StepOutcome.SUCCEEDED,
                      captured);
              goOn(
                  entry,
                  reached(instance, visit, context.masker(evaluated.step())),
                  skipped ? context.ofOperation(What.DONE) : context.ofAttempt(What.DONE));
            });
    return ended;
  }

  private AttemptRecord.Ended failed(
      @Nullable EvaluatedStep evaluated, Fault fault, Verdict verdict, @Nullable Visit visit) {
    int attempts = context.ref().attempt();
    String summary =
        context.name()
            + " failed"
            + (attempts == 1 ? "" : " on attempt " + attempts)
            + ": "
            + Wording.sentence(fault.cause());
    String message =
        context.operation().address()
            + ": "
            + summary
            + (fault.tail().isEmpty()
                ? ""
                : "\nThe end of its output:\n" + fault.tail().indent(2).stripTrailing());
    var ended = new AttemptRecord.Ended(null, new AttemptRecord.Failure(message, verdict), visit);
    context
        .journal()
        .write(
            entry -> {
              OperationRecord operation = context.begin(entry);
              entry.tables().attempts().save(context.ref(), ended);
              boolean again = verdict.next() == Verdict.Next.RETRY;
              context.announce(
                  entry,
                  again ? EventType.STEP_RETRYING : EventType.STEP_FAILED,
                  fault.cause(),
                  fault.exitCode());
              switch (verdict.next()) {
                case RETRY ->
                    context.progress(
                        entry,
                        summary + " Trying again in " + Wording.duration(verdict.delay()) + ".",
                        context.ofAttempt(What.STEP_RETRYING));
                case CONTINUE -> {
                  context.progress(
                      entry,
                      summary + " Going on, as on_failure = continue.",
                      context.ofAttempt(What.STEP_FAILED));
                  goOn(
                      entry,
                      withStep(entry, evaluated, StepOutcome.CONTINUED, null),
                      context.ofOperation(What.DONE));
                }
                case STOP -> {
                  context.progress(entry, summary, context.ofAttempt(What.STEP_FAILED));
                  giveUp(
                      entry,
                      operation,
                      withStep(entry, evaluated, StepOutcome.FAILED, null),
                      fault);
                  entry.save(operation.failed(message));
                }
              }
            });
    return ended;
  }

  private void goOn(Entry entry, Instance instance, Milestone ifReady) {
    if (!context.makesReady()) {
      entry.save(instance);
      return;
    }
    Instance ready = instance.withStatus(InstanceStatus.READY);
    entry.save(ready);
    entry.save(context.begin(entry).at(OperationRecord.Progress.DONE));
    entry.announce(EventType.RESOURCE_PROVISIONED, ready);
    context.progress(entry, "Ready.", ifReady);
  }

  private void giveUp(Entry entry, OperationRecord operation, Instance instance, Fault fault) {
    if (context.isHook()) {
      entry.save(instance.withStatus(requireNonNull(operation.statusBefore())));
      context.progress(
          entry,
          "Not destroyed. The next destroy runs its hooks again.",
          context.ofOperation(What.FAILED));
      return;
    }
    PlannedStep step = context.planned();
    entry.taint(
        instance,
        new TaintCause(
            fault.cause(),
            false,
            step.number(),
            step.provisioner(),
            fault.exitCode(),
            fault.tail()));
    context.progress(
        entry,
        "Tainted. The next apply replaces it; apply -repair goes on from this step.",
        context.ofOperation(What.TAINTED));
  }

  /** The instance with the step's end and what it captured. Hooks leave only the latter. */
  private Instance withStep(
      Entry entry,
      @Nullable EvaluatedStep evaluated,
      StepOutcome outcome,
      @Nullable String captured) {
    Instance instance = entry.instance(context.operation().instanceId()).orElseThrow();
    Provisioning provisioning = instance.provisioning();
    if (!context.isHook()) {
      PlannedStep step = context.planned();
      String digest = evaluated == null ? "" : evaluated.digest();
      provisioning =
          provisioning.withStep(
              new StepRecord(
                  step.number(), step.provisioner(), digest, outcome, context.ref().attempt()));
    }
    if (evaluated != null && evaluated.step().capture() != null) {
      provisioning =
          provisioning.withCaptured(
              evaluated.step().capture(), captured == null ? null : evaluated.captured(captured));
    }
    return instance.withProvisioning(provisioning);
  }

  /**
   * Remembers where the instance was reached, and pins the key there. The endpoint is only ever
   * announced, also by commands that do not know this run's secrets.
   */
  private static Instance reached(Instance instance, Visit visit, Masker masker) {
    Connection connection = visit.connection();
    if (connection == null) {
      return instance;
    }
    return instance.withProvisioning(
        HostPins.remember(instance.provisioning(), visit)
            .withEndpoint(
                new Endpoint(
                    masker.mask(connection.host()),
                    connection.port(),
                    masker.mask(connection.user()))));
  }
}
