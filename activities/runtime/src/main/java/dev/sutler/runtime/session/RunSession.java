package dev.sutler.runtime.session;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.failure.RetryableException;
import dev.sutler.provisioner.Provisioners;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.rollout.BatchPause;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One open run on this worker. Safe for many threads. */
public final class RunSession {

  private final RunRecord run;
  private final FencedRunWriter writer;
  private final RunEnvironment runEnvironment;
  private final RunJobs jobs;

  private final MemoryFailures memoryFailures;
  private volatile @Nullable SavedPlan plan;
  private volatile @Nullable Provisioners provisioners;
  private @Nullable ApplyInProgress apply;

  private @Nullable ParallelismSlots slots;
  private @Nullable RolloutIndex rollouts;
  private volatile boolean stopping;

  RunSession(
      RunRecord run,
      FencedRunWriter writer,
      RunEnvironment runEnvironment,
      RunJobs jobs,
      MemoryFailures memoryFailures) {
    this.memoryFailures = memoryFailures;
    this.run = run;
    this.writer = writer;
    this.runEnvironment = runEnvironment;
    this.jobs = jobs;
  }

  /** The run as it was when this worker took it on: its request is true, its phase may be old. */
  public RunRecord run() {
    return run;
  }

  public FencedRunWriter writer() {
    return writer;
  }

  public RunEnvironment runEnvironment() {
    return runEnvironment;
  }

  public RunJobs jobs() {
    return jobs;
  }

  /** Why the run may do nothing but close, if it has kept exhausting its workers' memory. */
  public Optional<String> memoryFailure() {
    return memoryFailures.cause();
  }

  public synchronized Provisioners provisioners() {
    if (provisioners == null) {
      provisioners = runEnvironment.openProvisioners(requirePlan().basis());
    }
    return provisioners;
  }

  /** The run's plan, once that has been stored. */
  public synchronized Optional<SavedPlan> plan() {
    if (plan == null) {
      plan =
          writer.lookUp(tables -> tables.documents().find(run.id(), Documents.PLAN)).orElse(null);
    }
    return Optional.ofNullable(plan);
  }

  /** Throws {@link NonRetryableException} if the run has no plan. */
  public SavedPlan requirePlan() {
    return plan()
        .orElseThrow(() -> new NonRetryableException("The run " + run.id() + " has no plan."));
  }

  /** Saves reading back the plan that has just been stored. */
  public synchronized void planned(SavedPlan stored) {
    plan = stored;
  }

  /** The approved plan, loaded on first use. Throws {@link NonRetryableException} without one. */
  public synchronized ApplyInProgress apply() {
    if (apply == null) {
      runEnvironment.outages().refuseIfTooSoon();
      apply = ApplyInProgress.begin(writer, runEnvironment, requirePlan());
    }
    return apply;
  }

  /** The run's {@code -parallelism}, which is known once it has its plan. */
  public synchronized ParallelismSlots slots() {
    if (slots == null) {
      slots = new ParallelismSlots(runEnvironment.options(), requirePlan().plan(), writer, jobs);
    }
    return slots;
  }

  /** Throws {@link NonRetryableException} if the run has no plan. */
  public synchronized RolloutIndex rollouts() {
    if (rollouts == null) {
      rollouts = new RolloutIndex(requirePlan().plan());
    }
    return rollouts;
  }

  /**
   * Whether it holds a plan with a rollout that pauses, or a step that waits for a signal. It
   * neither blocks nor loads anything.
   */
  boolean mayPause() {
    SavedPlan loaded = plan;
    return loaded != null
        && (loaded.plan().operations().stream().anyMatch(Operation::waitsForSignal)
            || loaded.plan().rollouts().stream()
                .anyMatch(it -> !(it.pause() instanceof BatchPause.None)));
  }

  /** Whether it holds a plan with a step that waits for a signal. It too loads nothing. */
  boolean mayAwaitSignals() {
    SavedPlan loaded = plan;
    return loaded != null
        && loaded.plan().tasks().stream()
            .flatMap(task -> task.operations().stream())
            .anyMatch(Operation::waitsForSignal);
  }

  /** From now on nothing new begins: the run is ending, or the worker is. */
  public void stop() {
    stopping = true;
  }

  boolean isStopping() {
    return stopping;
  }

  /** To be called in the transaction that records a beginning, so that none slips past a stop. */
  public void refuseIfStopping() {
    if (stopping) {
      throw new RetryableException("The run, or its worker, is stopping.");
    }
  }

  /** Lets go of the run. Its attempts go on by themselves. */
  void close() {
    stop();
    jobs.interrupt();
    Optional.ofNullable(provisioners).ifPresent(Provisioners::close);
    runEnvironment.providers().close();
  }
}
