package dev.sutler.runtime.service.direct;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.address.Target;
import dev.sutler.runtime.document.Lineage;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.InstanceMove;
import dev.sutler.runtime.service.MigrationStep;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.StateRemoval;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.StateVersion;
import dev.sutler.runtime.state.MaskedState;
import dev.sutler.runtime.state.StateMoves;
import dev.sutler.runtime.table.DriftFindings;
import dev.sutler.schemas.DriftReport;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.statefile.StateFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the states in the store on behalf of the caller, and hands edits to {@link StateEdits}. */
record DirectStateService(ServiceStore store, Caller caller) implements StateService {
  private static final int RUNS_LOOKED_AT = 100;

  @Override
  public State read(WorkspaceId workspace) {
    caller.require(Role.ADMIN, workspace.stack());
    return store.read(tables -> tables.states().state(workspace));
  }

  @Override
  public State readMasked(WorkspaceId workspace) {
    caller.require(Role.READ, workspace.stack());
    return new MaskedState(store.read(tables -> tables.states().withOutputMasks(workspace)))
        .state();
  }

  @Override
  public Optional<StateFile> pull(WorkspaceId workspace) {
    caller.require(Role.ADMIN, workspace.stack());
    return store.read(
        tables ->
            tables
                .states()
                .lineage(workspace)
                .map(at -> new StateFile(at.id(), at.serial(), tables.states().state(workspace))));
  }

  @Override
  public boolean wasPushedTo(WorkspaceId workspace) {
    caller.requireStack(workspace.stack());
    return store
        .read(tables -> tables.states().lineage(workspace))
        .map(Lineage::pushedSerial)
        .isPresent();
  }

  @Override
  public boolean isInUse(WorkspaceId workspace) {
    caller.requireStack(workspace.stack());
    return store.read(tables -> tables.runs().of(workspace, RUNS_LOOKED_AT)).stream()
            .filter(run -> !run.kind().isReadOnly())
            .flatMap(run -> Optional.ofNullable(run.end()).stream())
            .anyMatch(end -> end.result().status() == RunStatus.SUCCEEDED)
        || wasPushedTo(workspace)
        || !store.read(tables -> tables.states().state(workspace)).equals(State.EMPTY);
  }

  @Override
  public Map<String, OutputValue> outputs(WorkspaceId workspace) {
    caller.require(Role.READ, workspace.stack());
    return store.read(
        tables -> {
          HistoryPages.requireExists(tables, workspace);
          return caller.has(Role.SECRETS)
              ? new TreeMap<>(tables.states().outputs(workspace))
              : new MaskedState(tables.states().withOutputMasks(workspace)).outputs();
        });
  }

  @Override
  public Map<String, OutputValue> readableOutputs(WorkspaceId workspace) {
    caller.require(Role.READ, workspace.stack());
    Map<String, OutputValue> readable =
        store.read(
            tables -> {
              HistoryPages.requireExists(tables, workspace);
              Map<String, OutputValue> whole = new TreeMap<>(tables.states().outputs(workspace));
              if (!caller.has(Role.SECRETS)) {
                var masked = new MaskedState(tables.states().withOutputMasks(workspace)).outputs();
                whole.values().removeIf(OutputValue::sensitive);
                whole.entrySet().retainAll(masked.entrySet());
              }
              return whole;
            });
    if (readable.isEmpty() && !isInUse(workspace)) {
      throw ServiceException.notFound(
          "The stack %s has no state yet. Apply it first.".formatted(workspace));
    }
    return readable;
  }

  @Override
  public List<DriftReport.Drifted> drift(WorkspaceId workspace) {
    caller.require(Role.READ, workspace.stack());
    return store.read(tables -> new DriftFindings(tables.sql(), workspace).current());
  }

  @Override
  public Page<StateVersion> history(WorkspaceId workspace, @Nullable String after, int limit) {
    caller.require(Role.READ, workspace.stack());
    return store.read(
        tables -> {
          HistoryPages.requireExists(tables, workspace);
          return HistoryPages.read(tables, workspace, after, limit);
        });
  }

  @Override
  public boolean taint(WorkspaceId workspace, InstanceAddress address) {
    return edits().taint(workspace, address);
  }

  @Override
  public boolean untaint(WorkspaceId workspace, InstanceAddress address) {
    return edits().untaint(workspace, address);
  }

  @Override
  public List<Instance> forgetHostKeys(WorkspaceId workspace, List<Target> targets) {
    return edits().forgetHostKeys(workspace, targets);
  }

  @Override
  public StateRemoval remove(WorkspaceId workspace, List<Target> targets, boolean dryRun) {
    if (dryRun) {
      return StateRemoval.of(read(workspace), targets);
    }
    return edits().remove(workspace, targets);
  }

  @Override
  public List<InstanceMove> move(WorkspaceId workspace, Target from, Target to, boolean dryRun) {
    if (dryRun) {
      return StateMoves.of(read(workspace), from, to);
    }
    return edits().move(workspace, from, to);
  }

  @Override
  public List<Instance> replaceProvider(
      WorkspaceId workspace, ProviderSource from, ProviderSource to) {
    return edits().replaceProvider(workspace, from, to);
  }

  @Override
  public void push(WorkspaceId workspace, StateFile file, boolean force) {
    edits().push(workspace, file, force);
  }

  @Override
  public MigrationStep migrationStep(WorkspaceId workspace, String lineage, long serial) {
    return edits().migrationStep(workspace, lineage, serial);
  }

  @Override
  public MigrationStep migrate(WorkspaceId workspace, StateFile file) {
    return edits().migrate(workspace, file);
  }

  @Override
  public Instance importFoundBy(String planRunId) {
    return edits().importFoundBy(planRunId);
  }

  @Override
  public StateVersion rollBack(WorkspaceId workspace, long serial) {
    return edits().rollBack(workspace, serial);
  }

  @Override
  public void requireIdle(WorkspaceId workspace) {
    edits().requireIdle(workspace);
  }

  private StateEdits edits() {
    return new StateEdits(store, caller);
  }
}
