package dev.sutler.runtime.lifecycle;

import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.transport.CurrentHostKeys;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.Provisioning;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Keeps pins true to hosts whose keys a step has changed. A lookup costs the host a session, so it
 * is made only where an enforced pin may come next. It is stored before the attempt's end, so that
 * a worker that takes over in between makes it again.
 */
final class HostPinRenewal {
  private final StepContext context;
  private final RunSession session;

  HostPinRenewal(StepContext context) {
    this.context = context;
    this.session = context.session();
  }

  /**
   * Whether the instance has yet to be ready. Until then a step may boot its host into a system
   * whose key nobody can know beforehand. A host that has reported its keys is past that.
   */
  boolean isProvisional(Instance instance) {
    List<PlannedStep> steps = context.operation().steps();
    boolean wasReady =
        context.operation().kind() == Operation.Kind.REPAIR
            && instance
                .provisioning()
                .step(steps.get(steps.size() - 1).number())
                .filter(last -> last.outcome().passed())
                .isPresent();
    return !context.isHook()
        && !context.isRerun()
        && !wasReady
        && !HostPins.hasReported(instance.provisioning());
  }

  /** Renews the pins that are due, and returns the attempt's target with what was learned. */
  ExecutionTarget after(Attempt attempt, AttemptOutcome outcome) throws InterruptedException {
    ExecutionTarget own = attempt.target();
    boolean passed =
        outcome instanceof AttemptOutcome.Succeeded || outcome instanceof AttemptOutcome.Skipped;
    boolean restarted =
        outcome instanceof AttemptOutcome.Succeeded
            && attempt.step().action() instanceof StepAction.RemoteExec exec
            && exec.reboot();
    boolean mayBeLast = !passed || (context.isLast() && !context.isHook());
    boolean due =
        own.connection() instanceof SshConnection
            && (!own.pins().provisional() || !remoteStepFollows());
    if ((!mayBeLast && !due)
        || context.operation().steps().stream().allMatch(HostPinRenewal::isLocal)) {
      return own;
    }
    List<AttemptRecord> attempts = context.attempts();
    // A connection from before the report was trusted blindly, and must not overrule it.
    if (mayBeLast
        && !context.isHook()
        && !HostPins.hasReported(context.instance().provisioning())) {
      for (ExecutionTarget other : ExecutionTargets.open(ExecutionTargets.of(attempts))) {
        if (!other.id().equals(own.id())) {
          renew(other, attempts);
        }
      }
    }
    return renew(restarted ? own.acrossRestart() : own, attempts);
  }

  /** Learns the keys while the target's connection is there. An enforced pin is already renewed. */
  void beforeLeaving(ExecutionTarget target) throws InterruptedException {
    if (isProvisional(context.instance())) {
      renew(target, context.attempts());
    }
  }

  /** A wait may be the last step, or fail, and its connections may be gone by then. */
  void beforeWait() throws InterruptedException {
    for (ExecutionTarget target : ExecutionTargets.open(context.targets())) {
      beforeLeaving(target);
    }
  }

  private boolean remoteStepFollows() {
    return context.operation().steps().stream()
        .anyMatch(step -> step.number() > context.ref().step() && !isLocal(step));
  }

  private static boolean isLocal(PlannedStep step) {
    return step.provisioner().equals("local-exec");
  }

  private ExecutionTarget renew(ExecutionTarget target, List<AttemptRecord> attempts)
      throws InterruptedException {
    if (!(target.connection() instanceof SshConnection ssh)) {
      return target;
    }
    HostPins.Place place = HostPins.Place.ofHost(ssh, context.instance().provisioning());
    PinnedKeys pins = target.pins();
    String known =
        HostPins.pin(
            HostPins.keys(pins.host()),
            HostPins.keys(place.read(context.instance().provisioning())));
    ExecutionTarget asked =
        new ExecutionTarget(
            target.id(), ssh, new PinnedKeys(known, pins.bastion(), pins.provisional()));
    Optional<CurrentHostKeys> found =
        session.jobs().interruptibly(() -> session.provisioners().hostKeys(asked));
    if (found.isEmpty()) {
      return target;
    }
    CurrentHostKeys current = found.get();
    List<String> former = keysShown(target, attempts);
    String keys = String.join("\n", current.keys());
    boolean changed = current.outgoing() || !current.keys().containsAll(former);
    Provisioning stored = context.instance().provisioning();
    if (changed || !place.write(stored, keys).equals(stored)) {
      context
          .writer()
          .write(
              transaction -> {
                Instance instance =
                    transaction.instance(context.operation().instanceId()).orElseThrow();
                save(transaction, instance, place.write(instance.provisioning(), keys));
                if (changed) {
                  passOn(transaction, place, former, current.keys());
                  context.progress(
                      transaction,
                      "The host's keys have changed. The new ones are trusted from now on.");
                }
              });
    }
    // The connection that is open, and was made with a former key, still serves to clear up.
    return new ExecutionTarget(
        target.id(),
        ssh,
        new PinnedKeys(HostPins.pin(HostPins.keys(known), current.keys()), pins.bastion()),
        target.sudo());
  }

  /** The keys that the target's host has shown to this operation. */
  private static List<String> keysShown(ExecutionTarget target, List<AttemptRecord> attempts) {
    return attempts.stream()
        .map(AttemptRecord::reached)
        .filter(Objects::nonNull)
        .filter(earlier -> earlier.id().equals(target.id()))
        .flatMap(earlier -> HostPins.keys(earlier.pins().host()).stream().limit(1))
        .distinct()
        .toList();
  }

  /** Other instances of the stack may live on the same host, or use it as their bastion. */
  private static void passOn(
      StackTransaction transaction,
      HostPins.Place place,
      List<String> former,
      List<String> current) {
    for (Instance instance :
        transaction.tables().states().state(transaction.author().workspaceId()).instances()) {
      save(transaction, instance, HostPins.follow(instance.provisioning(), place, former, current));
    }
  }

  private static void save(
      StackTransaction transaction, Instance instance, Provisioning provisioning) {
    if (!provisioning.equals(instance.provisioning())) {
      transaction.save(instance.withProvisioning(provisioning));
    }
  }
}
