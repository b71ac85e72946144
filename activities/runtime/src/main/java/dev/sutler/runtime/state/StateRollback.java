package dev.sutler.runtime.state;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.runtime.document.Lineage;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.table.FailedRuns;
import dev.sutler.runtime.table.StateHistory.Version;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StepInputs;
import dev.sutler.terraform.state.StepRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes an earlier version of a state the present one, as a new version. */
public final class StateRollback {
  private final Tables tables;
  private final WorkspaceId workspace;
  private final List<Version> versions;
  private final Version target;
  private final State present;
  private final State earlier;

  /** Of several versions with the serial, it takes the newest. The caller has the stack locked. */
  public StateRollback(Tables tables, WorkspaceId workspace, long serial) {
    this.tables = tables;
    this.workspace = workspace;
    this.versions = tables.history().versions(workspace);
    this.target = find(workspace, versions, serial);
    this.present = tables.states().state(workspace);
    this.earlier = tables.history().stateAt(workspace, target, present);
  }

  /** Knows the secrets of both states. */
  public Masker masker() {
    return new Masker()
        .learn(SecretValues.heldBy(present.instances()))
        .learn(SecretValues.heldBy(earlier.instances()));
  }

  public void write(StackTransaction transaction, Caller caller) {
    Lineage ours = tables.states().lineage(workspace).orElseThrow();
    if (!target.lineage().equals(ours.id())) {
      refuseIfOwnedElsewhere(caller);
    }
    transaction.beginVersion();
    Map<String, Instance> now =
        present.instances().stream().collect(Collectors.toMap(Instance::id, one -> one));
    List<Instance> instances =
        earlier.instances().stream()
            .map(StateRollback::settled)
            .map(instance -> owingReruns(instance, now.get(instance.id())))
            .toList();
    new StateRevision(transaction, present).replaceAll(instances);
    announceReplacements(transaction, instances);
    transaction.saveOutputs(earlier.outputs());
    tables.states().advance(workspace);
    long highest = versions.stream().mapToLong(Version::serial).max().orElseThrow();
    tables
        .states()
        .saveLineage(workspace, new Lineage(target.lineage(), highest + 1, ours.pushedSerial()));
    new FailedRuns(tables, workspace).forget(undoneRuns());
  }

  /** Only the event of a deposed object's successor tells subscribers which replaces which. */
  private static void announceReplacements(StackTransaction transaction, List<Instance> instances) {
    Set<InstanceAddress> shared =
        instances.stream()
            .filter(instance -> instance.deposedKey() != null)
            .map(Instance::address)
            .collect(Collectors.toSet());
    transaction.announceAll(
        instances.stream().filter(instance -> shared.contains(instance.address())).toList());
  }

  /** A version ends amid a run when an earlier run's provider answers late. */
  private static Instance settled(Instance instance) {
    return switch (instance.status()) {
      case CREATING -> instance.withStatus(InstanceStatus.UNCONFIRMED);
      case PROVISIONING -> instance.withStatus(InstanceStatus.TAINTED);
      default -> instance;
    };
  }

  /** A rollback leaves hosts as they are, so a step that has run since is no longer as recorded. */
  private static Instance owingReruns(Instance earlier, @Nullable Instance now) {
    if (now == null) {
      return earlier;
    }
    Provisioning provisioning = earlier.provisioning();
    for (StepRecord step : earlier.provisioning().steps()) {
      StepInputs inputs = step.inputs();
      if (step.repeatable()
          && inputs != null
          && now.provisioning().steps().stream().noneMatch(last -> last.holdsFor(inputs))) {
        provisioning =
            provisioning.owing(
                step.number(), step.provisioner(), "the state was rolled back past its last run");
      }
    }
    Instance owing = earlier.withProvisioning(provisioning);
    return owing.status() == InstanceStatus.READY ? owing.established() : owing;
  }

  private Set<String> undoneRuns() {
    return versions.stream()
        .filter(version -> version.number() > target.number())
        .flatMap(version -> Stream.ofNullable(version.origin().runId()))
        .collect(Collectors.toSet());
  }

  /** Two workspaces with one lineage would each take the same objects for their own. */
  private void refuseIfOwnedElsewhere(Caller caller) {
    List<WorkspaceId> owners = tables.identities().lockOwnersOf(target.lineage());
    if (!owners.isEmpty()) {
      WorkspaceId owner = owners.get(0);
      throw ServiceException.conflict(
          "The state with the serial %d has since been pushed to %s, which now has its lineage. Nothing was changed."
              .formatted(
                  target.serial(),
                  caller.covers(owner.stack()) ? "the stack " + owner : "another stack"));
    }
  }

  private static Version find(WorkspaceId workspace, List<Version> versions, long serial) {
    Optional<Version> found = versions.stream().filter(one -> one.serial() == serial).findFirst();
    if (found.isPresent()) {
      return found.get();
    }
    List<Long> serials = versions.stream().map(Version::serial).toList();
    List<String> nearest =
        Stream.concat(
                serials.stream()
                    .filter(one -> one < serial)
                    .max(Comparator.naturalOrder())
                    .stream(),
                serials.stream()
                    .filter(one -> one > serial)
                    .min(Comparator.naturalOrder())
                    .stream())
            .map(String::valueOf)
            .toList();
    throw ServiceException.notFound(
        """
        The stack %s has no state with the serial %d. The nearest %s %s.
        A state is kept as each run or edit left it. `sutler state history` lists them."""
            .formatted(
                workspace,
                serial,
                nearest.size() == 1 ? "is" : "are",
                String.join(" and ", nearest)));
  }
}
