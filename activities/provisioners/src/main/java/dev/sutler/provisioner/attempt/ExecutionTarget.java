package dev.sutler.provisioner.attempt;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.transport.PinnedKeys;
import org.jspecify.annotations.Nullable;

/**
 * Where one instance's steps run during one run: a host, or the worker. It has a folder there, in
 * which attempts claim their ids. Only {@code Provisioners.reach} makes that folder, so a worker
 * that wakes from a long pause cannot start an attempt on a target that has been cleaned up.
 *
 * @param id letters, digits and dashes
 * @param connection null for the worker itself
 * @param pins the keys that the host and its bastion showed before, which they must show again
 * @param sudo the user whom its shells and its folder belong to; null for the one who logs in
 */
public record ExecutionTarget(
    String id, @Nullable HostConnection connection, PinnedKeys pins, @Nullable String sudo) {

  /** A target of the user who logs in. */
  public ExecutionTarget(String id, @Nullable HostConnection connection, PinnedKeys pins) {
    this(id, connection, pins, null);
  }

  /** The sudo user of an action's target. It takes no sudo to be the user who logs in. */
  public static @Nullable String sudoFor(StepAction action) {
    return action instanceof StepAction.Remote remote
            && !remote.connection().user().equals(remote.sudo())
        ? remote.sudo()
        : null;
  }

  /** Whether it is the worker itself. */
  @JsonIgnore
  public boolean isLocal() {
    return connection == null;
  }

  /** This target, pinned to the keys that were shown wherever it had no pin. */
  public ExecutionTarget pinnedTo(PinnedKeys shown) {
    return new ExecutionTarget(id, connection, pins.or(shown), sudo);
  }

  /** This target for a host that restarts, as it may come back with a new key. */
  public ExecutionTarget acrossRestart() {
    return new ExecutionTarget(id, connection, pins.asProvisional(), sudo);
  }
}
