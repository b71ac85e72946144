package dev.sutler.runtime.session;

import dev.sutler.base.failure.RetryableException;
import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.table.SignalWaits;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.RunOptions;
import dev.sutler.store.sql.StoreException;
import dev.sutler.terraform.graph.Replacements;
import dev.sutler.terraform.plan.Plan;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Enforces a run's {@code -parallelism}, across all its workflows: no provider call and no attempt
 * of an apply begins without a slot. By default an instance gives up its slot to wait. Under a
 * limit that the user set, it keeps the slot until it ends. That is read from the operations'
 * records, so it outlives a worker.
 */
public final class ParallelismSlots {
  /**
   * Those who hold the slots need activity threads for their next steps, so those who wait must not
   * keep theirs for ever.
   */
  public static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  private final int size;
  private final boolean setByUser;
  private final Replacements replacements;
  private final FencedRunWriter writer;
  private final RunJobs jobs;
  private final FreeSlots free;
  private final Set<Integer> holders = ConcurrentHashMap.newKeySet();

  ParallelismSlots(RunOptions options, Plan plan, FencedRunWriter writer, RunJobs jobs) {
    Optional<Integer> chosen = plan.options().chosenParallelism(options.parallelism());
    this.size =
        Math.min(chosen.orElse(RunOptions.DEFAULT_PARALLELISM), RunOptions.MOST_PARALLELISM);
    this.setByUser = chosen.isPresent();
    this.replacements = setByUser ? new Replacements(plan) : Replacements.inRolloutsOf(plan);
    this.writer = writer;
    this.jobs = jobs;
    this.free = new FreeSlots(size);
    if (setByUser) {
      String runId = writer.author().runId();
      Set<Integer> waiting =
          Set.copyOf(writer.read(tables -> new SignalWaits(tables.sql()).operationsOf(runId)));
      writer.read(tables -> tables.operations().of(runId)).stream()
          .filter(
              record -> !record.hasEnded() || replacements.createAfter(record.number()).isPresent())
          .map(record -> holderFor(record.number()))
          .filter(holder -> !waiting.contains(holder) && keepsSlot(holder))
          .forEach(this::takeAtOnce);
    }
  }

  public int size() {
    return size;
  }

  /** Whether an instance keeps its slot while it waits. */
  public boolean isSetByUser() {
    return setByUser;
  }

  /**
   * Those whose destroy waits to go with their create. In a rollout that is so by default too, or a
   * batch larger than the parallelism would be gone before any of it came back.
   */
  public Replacements replacements() {
    return replacements;
  }

  /**
   * Blocks until the operation has a slot.
   *
   * @throws RetryableException if none came free in a while
   */
  public void take(int operation) throws InterruptedException {
    int holder = holderFor(operation);
    if (!jobs.interruptibly(
        () -> holders.contains(holder) || (free.tryAcquire(LONGEST_WAIT) && hold(holder)))) {
      throw stillWaiting(size);
    }
  }

  /** Gives an activity's thread back, and has Temporal send the activity again at once. */
  public static RetryableException stillWaiting(int slots) {
    return new RetryableException(
        "Waiting for one of the %d slots of -parallelism.".formatted(slots), Duration.ofMillis(1));
  }

  /**
   * Like {@link #take} with no time limit, for an instance that has not begun and keeps no activity
   * waiting. It lets those in {@link #take} go first, as they lose their places when they time out.
   */
  public void await(int operation) throws InterruptedException {
    int holder = holderFor(operation);
    if (!holders.contains(holder)) {
      jobs.interruptibly(
          () -> {
            free.acquireSpare();
            return hold(holder);
          });
    }
  }

  /** For an attempt that is running already. If no slot is free, the next one makes up for it. */
  public void takeAtOnce(int operation) {
    if (holders.add(holderFor(operation))) {
      free.overdraw();
    }
  }

  /**
   * Frees the operation's slot, unless it keeps that until its instance ends. A replacement's
   * destroy always leaves it to the create, which would otherwise queue behind other destroys.
   */
  public void release(int operation) {
    int holder = holderFor(operation);
    if (holders.contains(holder)
        && !(setByUser ? keepsSlot(holder) : holder != operation && hasSucceeded(operation))) {
      free(holder);
    }
  }

  private boolean hasSucceeded(int operation) {
    return writer.operation(operation).filter(OperationRecord::hasSucceeded).isPresent();
  }

  /** For a wait for a signal, through which no instance keeps its slot. */
  public void giveUp(int operation) {
    free(holderFor(operation));
  }

  /** Frees the operation's slot if the work fails for good, as nothing more will be asked of it. */
  public <T> T freeingOnFailure(int operation, RunJobs.Blocking<T> work)
      throws InterruptedException {
    try {
      return work.call();
    } catch (RetryableException | StoreException.Unavailable e) {
      throw e;
    } catch (RuntimeException e) {
      free(holderFor(operation));
      throw e;
    }
  }

  private boolean hold(int holder) {
    if (!holders.add(holder)) {
      free.release();
    }
    return true;
  }

  private void free(int holder) {
    if (holders.remove(holder)) {
      free.release();
    }
  }

  /** A replacement's destroy holds its slot in the name of its create. */
  private int holderFor(int operation) {
    return replacements.createAfter(operation).orElse(operation);
  }

  private boolean keepsSlot(int holder) {
    return writer
        .operation(holder)
        .map(own -> !own.hasEnded())
        .or(
            () ->
                replacements
                    .destroyBefore(holder)
                    .flatMap(writer::operation)
                    .map(destroy -> destroy.progress() != OperationRecord.Progress.FAILED))
        .orElse(false);
  }
}
