package dev.sutler.runtime.service.direct;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.runtime.follow.Readers;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.WorkspaceService;
import dev.sutler.runtime.state.StateRevision;
import dev.sutler.runtime.state.UnassignedState;
import dev.sutler.runtime.table.DeletedStacks;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists, makes and deletes the workspaces in the store. */
record DirectWorkspaceService(ServiceStore store, Caller caller) implements WorkspaceService {

  @Override
  public List<String> names(String stack, List<String> elsewhere) {
    caller.require(Role.READ, stack);
    Set<String> names = new TreeSet<>(elsewhere);
    store
        .read(tables -> tables.workspaces().deletedFrom(stack))
        .forEach(gone -> names.remove(gone.name()));
    store.read(tables -> tables.workspaces().of(stack)).forEach(one -> names.add(one.name()));
    return Stream.concat(Stream.of(WorkspaceName.DEFAULT), names.stream()).distinct().toList();
  }

  @Override
  public boolean hasUnassignedState(String stack) {
    caller.requireStack(stack);
    return store.read(tables -> tables.workspaces().hasUnassignedState(stack));
  }

  @Override
  public void refuseToBypassUnassignedState(WorkspaceId workspace) {
    caller.requireStack(workspace.stack());
    ServiceFailures.run(() -> UnassignedState.refuseToBypass(store.store(), workspace));
  }

  @Override
  public void create(WorkspaceId workspace) {
    caller.require(Role.ADMIN, workspace.stack());
    store.write(workspace, tables -> tables);
  }

  @Override
  public List<Instance> delete(WorkspaceId workspace, boolean force) {
    caller.require(Role.ADMIN, workspace.stack());
    if (workspace.isDefault()) {
      throw ServiceException.refused(
          "The default workspace cannot be deleted. `sutler stack delete` deletes an empty stack.");
    }
    return edits()
        .transact(
            workspace,
            (transaction, state) -> {
              refuseIfAnyRunIsOpen(transaction.tables(), workspace);
              List<Instance> managed = managed(state);
              if (!force && !managed.isEmpty()) {
                throw ServiceException.conflict(
                    """
                The workspace "%s" is not empty: it has %s%s.
                Destroy it first. To delete it all the same, and leave its objects unmanaged, add -force."""
                        .formatted(
                            workspace.name(),
                            managed.get(0).address(),
                            managed.size() == 1 ? "" : " and " + (managed.size() - 1) + " more"));
              }
              if (!force) {
                StackLinks.refuseDeletion(Readers.of(transaction.tables(), workspace));
              }
              new StateRevision(transaction, state).replaceAll(List.of());
              DeletedStacks.dropLastUpload(transaction.tables(), workspace);
              transaction.tables().workspaces().delete(workspace);
              return managed;
            });
  }

  @Override
  public List<Instance> assign(WorkspaceId workspace) {
    String stack = workspace.stack();
    caller.require(Role.ADMIN, stack);
    WorkspaceId plain = WorkspaceId.defaultOf(stack);
    return store.write(
        workspace,
        tables -> {
          if (!tables.workspaces().hasUnassignedState(stack)) {
            throw ServiceException.conflict(
                "The stack %s has no state from Sutler 0.1.0 that is still to be assigned. Nothing was changed."
                    .formatted(stack));
          }
          List<Instance> instances = tables.states().state(plain).instances();
          if (!workspace.isDefault()) {
            refuseIfAnyRunIsOpen(tables, plain);
            refuseIfAnyRunIsOpen(tables, workspace);
            if (!tables.states().state(workspace).instances().isEmpty()) {
              throw ServiceException.conflict(
                  "The workspace \"%s\" has a state of its own. Nothing was changed. Name an empty workspace."
                      .formatted(workspace.name()));
            }
            DeletedStacks.dropLastUpload(tables, workspace);
            edits()
                .transaction(tables, workspace, new Masker().learn(SecretValues.heldBy(instances)))
                .announceAll(instances);
          }
          tables.workspaces().assign(workspace);
          return instances;
        });
  }

  private StateEdits edits() {
    return new StateEdits(store, caller);
  }

  private static List<Instance> managed(State state) {
    return state.instances().stream()
        .filter(one -> one.address().mode() == ResourceMode.MANAGED)
        .toList();
  }

  /** A plan holds no lock, but its next write would bring a deleted workspace back. */
  private static void refuseIfAnyRunIsOpen(Tables tables, WorkspaceId workspace) {
    StateEdits.refuseIfHeld(tables.runs().openIn(workspace).stream().findFirst());
  }
}
