package dev.sutler.runtime.lifecycle;

import dev.sutler.base.digest.Digest;
import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.terraform.state.Instance;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names and finds the places in which an operation's attempts claim their ids. */
public final class ExecutionTargets {

  private static final int ID_LENGTH = 24;

  private ExecutionTargets() {}

  /** The distinct targets in which these attempts were started. */
  public static List<ExecutionTarget> of(List<AttemptRecord> attempts) {
    Map<String, ExecutionTarget> targets = new LinkedHashMap<>();
    for (AttemptRecord attempt : attempts) {
      ExecutionTarget target = attempt.reached();
      if (target != null) {
        targets.put(target.id(), target);
      }
    }
    return List.copyOf(targets.values());
  }

  /**
   * A target is left when another user logs in at its address, as that user's step may remove its
   * own. Returns those that have not been left so.
   */
  static List<ExecutionTarget> open(List<ExecutionTarget> targets) {
    List<ExecutionTarget> open = new ArrayList<>();
    for (ExecutionTarget target : targets) {
      open.removeIf(earlier -> ends(target, earlier));
      open.add(target);
    }
    return open;
  }

  /** Whether the first target acts at the second's address as another user. */
  static boolean ends(ExecutionTarget next, ExecutionTarget target) {
    return ends(next.connection(), next.sudo(), target);
  }

  private static boolean ends(
      @Nullable HostConnection connection, @Nullable String sudo, ExecutionTarget target) {
    return connection instanceof SshConnection next
        && target.connection() instanceof SshConnection earlier
        && !users(next, sudo).equals(users(earlier, target.sudo()))
        && HostPins.Place.ofHost(next).name().equals(HostPins.Place.ofHost(earlier).name());
  }

  /** The users that a target keeps busy, and that a step might remove. Root is never removed. */
  private static List<String> users(SshConnection connection, @Nullable String sudo) {
    return List.of(connection.user(), sudo == null ? "root" : sudo);
  }

  /** A user who comes back after another gets a new target, so no folder is ever made twice. */
  static ExecutionTarget forStep(
      RunRecord run,
      Instance instance,
      Step step,
      boolean provisional,
      List<ExecutionTarget> earlier) {
    HostConnection connection =
        step.action() instanceof StepAction.Remote remote ? remote.connection() : null;
    Digest id = new Digest();
    id.add(run.executionId(), instance.id(), String.valueOf(connection));
    String sudo = ExecutionTarget.sudoFor(step.action());
    if (sudo != null) {
      id.add("sudo", sudo);
    }
    earlier.stream()
        .filter(target -> ends(connection, sudo, target))
        .forEach(target -> id.add(target.id()));
    return new ExecutionTarget(
        id.finish().substring(0, ID_LENGTH),
        connection,
        HostPins.recall(instance.provisioning(), connection, provisional),
        sudo);
  }
}
