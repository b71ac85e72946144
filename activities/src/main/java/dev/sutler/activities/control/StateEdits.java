package dev.sutler.activities.control;

import dev.sutler.activities.journal.Author;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.journal.TaintCause;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.State;
import dev.sutler.activities.statefile.StateFile;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.Tables;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.address.Target;
import dev.sutler.schemas.EventType;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Changes to a stack's state that are no run. Each is announced, and refused while a run is open.
 */
public final class StateEdits {

  private final Store store;
  private final Author author;

  StateEdits(Store store, String stack, @Nullable String actor) {
    this.store = store;
    this.author = new Author(stack, "edit-" + UUID.randomUUID(), null, actor, null);
  }

  /**
   * Marks an instance to be replaced by the next apply.
   *
   * @return false if there is no such instance
   */
  public boolean taint(InstanceAddress address) {
    if (address.mode() != ResourceMode.MANAGED) {
      throw new Refusal(
          address + " is only read, so it cannot be tainted. Every plan reads it anew.");
    }
    return edit(
        address,
        (entry, instance) -> {
          if (instance.status() != InstanceStatus.TAINTED) {
            entry.taint(instance, TaintCause.BY_USER);
          }
        });
  }

  /**
   * Takes the mark back, and with it the instance is ready.
   *
   * @return false if there is no such instance
   * @throws Refusal if it is not tainted
   */
  public boolean untaint(InstanceAddress address) {
    return edit(
        address,
        (entry, instance) -> {
          if (instance.status() != InstanceStatus.TAINTED) {
            throw new Refusal("%s is not tainted: it is %s.".formatted(address, instance.status()));
          }
          if (!instance.attributes().isPresent()) {
            throw new Refusal(
                address + " was never made whole, so it can only be replaced. Run apply.");
          }
          Instance ready = instance.withStatus(InstanceStatus.READY);
          entry.save(ready);
          entry.announce(EventType.RESOURCE_UNTAINTED, ready);
        });
  }

  /**
   * Clears the pinned host keys of what the targets cover, and returns those instances.
   *
   * @throws Refusal if a target covers no instance
   */
  public List<Instance> forgetHostKeys(List<Target> targets) {
    return transact(
        (entry, state) -> {
          for (Target target : targets) {
            if (state.instances().stream().map(Instance::address).noneMatch(target::covers)) {
              throw new Refusal(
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
                  entry.save(instance.withProvisioning(instance.provisioning().withoutHostKeys())));
          return pinned;
        });
  }

  /** Forgets what the targets cover, and leaves the objects alone. A dry run only says what. */
  public Removal remove(List<Target> targets, boolean dryRun) {
    if (dryRun) {
      return Removal.of(state(), targets);
    }
    return transact(
        (entry, state) -> {
          Removal removal = Removal.of(state, targets);
          Revision revision = new Revision(entry, state);
          removal.forgotten().forEach(revision::forget);
          removal.restored().forEach(revision::save);
          return removal;
        });
  }

  /**
   * Gives a module, a resource or an instance another address. A dry run only says what would move.
   *
   * @throws Refusal if there is nothing to move, or it cannot go there
   */
  public List<Move> move(Target from, Target to, boolean dryRun) {
    if (dryRun) {
      return Moves.of(state(), from, to);
    }
    return transact(
        (entry, state) -> {
          List<Move> moves = Moves.of(state, from, to);
          new Revision(entry, state).replaceAll(Relocation.of(state, moves));
          return moves;
        });
  }

  /**
   * Makes the file's state the stack's.
   *
   * @throws Refusal without {@code force}, if the stack has a state that the file does not succeed
   */
  public void push(StateFile file, boolean force) {
    transact(
        file.state().instances(),
        (entry, state) -> {
          Push.write(entry, state, file, force);
          return file;
        });
  }

  private State state() {
    return store.read(tables -> tables.stacks().state(author.stack()));
  }

  /**
   * Stores what the plan for an import has found.
   *
   * @throws Refusal if the state has changed since that plan
   */
  public Instance adopt(SavedPlan found) {
    Instance instance = found.plan().updatedRecords().get(0);
    return transact(
        (entry, state) -> {
          if (entry.tables().stacks().serial(author.stack()) != found.serial()) {
            throw new Refusal("The state changed while the object was looked up. Import it again.");
          }
          entry.save(instance);
          entry.announce(EventType.RESOURCE_IMPORTED, instance);
          return instance;
        });
  }

  /** Throws {@link Refusal} if a run holds the stack. */
  public void requireIdle() {
    store.read(
        tables -> {
          refuseIfLocked(tables);
          return tables;
        });
  }

  private boolean edit(InstanceAddress address, BiConsumer<Entry, Instance> change) {
    return transact(
        (entry, state) -> {
          Optional<Instance> instance = state.current(address);
          instance.ifPresent(found -> change.accept(entry, found));
          return instance.isPresent();
        });
  }

  private <T> T transact(BiFunction<Entry, State, T> change) {
    return transact(List.of(), change);
  }

  /** The secrets of all that is arriving are hidden from the first event on. */
  private <T> T transact(List<Instance> arriving, BiFunction<Entry, State, T> change) {
    return store.write(
        author.stack(),
        tables -> {
          refuseIfLocked(tables);
          State state = tables.stacks().state(author.stack());
          Masker masker = new Masker().learnFrom(state.instances()).learnFrom(arriving);
          return change.apply(new Entry(tables, author, masker), state);
        });
  }

  private void refuseIfLocked(Tables tables) {
    Optional<RunRecord> holder = tables.runs().headOfQueue(author.stack());
    if (holder.isPresent()) {
      throw new Refusal(
          "The stack %s is held by the run %s. Wait for it to end, or cancel it."
              .formatted(author.stack(), holder.get().id()));
    }
  }
}
