package dev.sutler.runtime.service.direct;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.address.Target;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.InstanceMove;
import dev.sutler.runtime.service.MigrationStep;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.StateRemoval;
import dev.sutler.runtime.service.StateVersion;
import dev.sutler.runtime.state.InstanceMover;
import dev.sutler.runtime.state.StateMigration;
import dev.sutler.runtime.state.StateMoves;
import dev.sutler.runtime.state.StatePush;
import dev.sutler.runtime.state.StateRevision;
import dev.sutler.runtime.state.StateRollback;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.transaction.ChangeAuthor;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.transaction.TaintCause;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.statefile.StateFile;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * Edits the states in the store, on behalf of the caller. An edit is refused while a run holds the
 * stack.
 */
record StateEdits(ServiceStore store, Caller caller) {

  boolean taint(WorkspaceId workspace, InstanceAddress address) {
    caller.require(Role.ADMIN, workspace.stack());
    if (address.mode() != ResourceMode.MANAGED) {
      throw ServiceException.refused(
          address + " is only read, so it cannot be tainted. Every plan reads it anew.");
    }
    return edit(
        workspace,
        "taint",
        address,
        (transaction, instance) -> {
          if (instance.status() != InstanceStatus.TAINTED) {
            transaction.taint(instance, TaintCause.BY_USER);
          }
        });
  }

  boolean untaint(WorkspaceId workspace, InstanceAddress address) {
    return edit(
        workspace,
        "untaint",
        address,
        (transaction, instance) -> {
          if (instance.status() != InstanceStatus.TAINTED) {
            throw ServiceException.conflict(
                "%s is not tainted: it is %s.".formatted(address, instance.status()));
          }
          if (!instance.attributes().isPresent()) {
            throw ServiceException.conflict(
                address + " was never made whole, so it can only be replaced. Run apply.");
          }
          Instance ready = instance.established();
          transaction.save(ready);
          transaction.announce(EventType.RESOURCE_UNTAINTED, ready);
        });
  }

  List<Instance> forgetHostKeys(WorkspaceId workspace, List<Target> targets) {
    return transact(
        workspace,
        "forget host keys",
        List.of(),
        (transaction, state) -> {
          for (Target target : targets) {
            if (state.instances().stream().map(Instance::address).noneMatch(target::covers)) {
              throw ServiceException.notFound(
                  "The stack has no instance %s. `sutler state list` shows those it has."
                      .formatted(target));
            }
          }
          List<Instance> pinned =
              state.instances().stream()
                  .filter(instance -> !instance.provisioning().hostKeys().isEmpty())
                  .filter(
                      instance ->
                          targets.stream().anyMatch(target -> target.covers(instance.address())))
                  .toList();
          pinned.forEach(
              instance ->
                  transaction.save(
                      instance.withProvisioning(instance.provisioning().withoutHostKeys())));
          return pinned;
        });
  }

  StateRemoval remove(WorkspaceId workspace, List<Target> targets) {
    return transact(
        workspace,
        "state rm",
        List.of(),
        (transaction, state) -> {
          StateRemoval removal = StateRemoval.of(state, targets);
          StateRevision revision = new StateRevision(transaction, state);
          removal.forgotten().forEach(revision::forget);
          removal.restored().forEach(revision::save);
          return removal;
        });
  }

  List<InstanceMove> move(WorkspaceId workspace, Target from, Target to) {
    return transact(
        workspace,
        "state mv",
        List.of(),
        (transaction, state) -> {
          List<InstanceMove> moves = StateMoves.of(state, from, to);
          new StateRevision(transaction, state).replaceAll(InstanceMover.of(state, moves));
          return moves;
        });
  }

  List<Instance> replaceProvider(WorkspaceId workspace, ProviderSource from, ProviderSource to) {
    return transact(
        workspace,
        "state replace-provider",
        List.of(),
        (transaction, state) -> {
          List<Instance> handed =
              state.instances().stream()
                  .filter(instance -> instance.object().provider().source().equals(from))
                  .map(instance -> instance.withObject(instance.object().withProviderSource(to)))
                  .toList();
          handed.forEach(new StateRevision(transaction, state)::save);
          return handed;
        });
  }

  void push(WorkspaceId workspace, StateFile file, boolean force) {
    transact(
        workspace,
        StatePush.CAUSE,
        file.state().instances(),
        (transaction, state) -> {
          StatePush.write(transaction, caller, state, file, force);
          return file;
        });
  }

  MigrationStep migrationStep(WorkspaceId workspace, String lineage, long serial) {
    caller.require(Role.ADMIN, workspace.stack());
    // Looking for a lineage's owner takes a lock.
    return store.write(
        tables -> new StateMigration(tables, caller, workspace).step(lineage, serial));
  }

  MigrationStep migrate(WorkspaceId workspace, StateFile file) {
    return transact(
        workspace,
        StateMigration.CAUSE,
        file.state().instances(),
        (transaction, state) ->
            new StateMigration(transaction.tables(), caller, workspace)
                .write(transaction, state, file));
  }

  Instance importFoundBy(String planRunId) {
    caller.require(Role.ADMIN);
    SavedPlan found =
        store
            .read(tables -> tables.documents().find(planRunId, Documents.PLAN))
            .filter(saved -> caller.covers(saved.workspaceId().stack()))
            .filter(saved -> saved.plan().options().adoption() != null)
            .orElseThrow(
                () ->
                    ServiceException.notFound(
                        "The run %s has found nothing to import.".formatted(planRunId)));
    WorkspaceId workspace = found.workspaceId();
    Instance instance = found.plan().updatedRecords().get(0);
    return transact(
        workspace,
        "import",
        List.of(),
        (transaction, state) -> {
          if (transaction.tables().states().serial(workspace) != found.serial()) {
            throw ServiceException.conflict(
                "The state changed while the object was looked up. Import it again.");
          }
          transaction.save(instance);
          transaction.announce(EventType.RESOURCE_IMPORTED, instance);
          return instance;
        });
  }

  StateVersion rollBack(WorkspaceId workspace, long serial) {
    caller.require(Role.ADMIN, workspace.stack());
    // Taking the lock would make the workspace.
    store.read(tables -> HistoryPages.requireExists(tables, workspace));
    return store.write(
        workspace,
        tables -> {
          refuseIfHeld(tables.runs().headOfQueue(workspace));
          StateRollback rollback = new StateRollback(tables, workspace, serial);
          rollback.write(
              transaction(tables, workspace, rollback.masker(), "state rollback " + serial),
              caller);
          return HistoryPages.read(tables, workspace, null, 1).items().get(0);
        });
  }

  void requireIdle(WorkspaceId workspace) {
    caller.requireStack(workspace.stack());
    refuseIfHeld(store.read(tables -> tables.runs().headOfQueue(workspace)));
  }

  private boolean edit(
      WorkspaceId workspace,
      String cause,
      InstanceAddress address,
      BiConsumer<StackTransaction, Instance> change) {
    return transact(
        workspace,
        cause,
        List.of(),
        (transaction, state) -> {
          Optional<Instance> instance = state.current(address);
          instance.ifPresent(found -> change.accept(transaction, found));
          return instance.isPresent();
        });
  }

  <T> T transact(WorkspaceId workspace, BiFunction<StackTransaction, State, T> change) {
    return transact(workspace, "edit", List.of(), change);
  }

  /** The secrets of all that is arriving are hidden from the first event on. */
  private <T> T transact(
      WorkspaceId workspace,
      String cause,
      List<Instance> arriving,
      BiFunction<StackTransaction, State, T> change) {
    caller.require(Role.ADMIN, workspace.stack());
    return store.write(
        workspace,
        tables -> {
          refuseIfHeld(tables.runs().headOfQueue(workspace));
          State state = tables.states().state(workspace);
          Masker masker =
              new Masker()
                  .learn(SecretValues.heldBy(state.instances()))
                  .learn(SecretValues.heldBy(arriving));
          return change.apply(transaction(tables, workspace, masker, cause), state);
        });
  }

  StackTransaction transaction(Tables tables, WorkspaceId workspace, Masker masker) {
    return transaction(tables, workspace, masker, "edit");
  }

  private StackTransaction transaction(
      Tables tables, WorkspaceId workspace, Masker masker, String cause) {
    ChangeAuthor author =
        new ChangeAuthor(workspace, "edit-" + UUID.randomUUID(), null, caller.name(), null);
    return new StackTransaction(tables, author, masker, cause);
  }

  static void refuseIfHeld(Optional<RunRecord> holder) {
    if (holder.isPresent()) {
      throw ServiceException.conflict(
          "The stack %s is held by the run %s. Wait for it to end, or cancel it."
              .formatted(holder.get().workspaceId(), holder.get().id()));
    }
  }
}
