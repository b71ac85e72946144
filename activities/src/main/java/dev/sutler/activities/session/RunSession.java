package dev.sutler.activities.session;

import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.NotNow;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.provision.Provisioners;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One open run on this worker. Safe for many threads. */
public final class RunSession {

  private final RunRecord run;
  private final Journal journal;
  private final Workplace workplace;
  private final Jobs jobs;
  private final Slots slots;
  private @Nullable SavedPlan plan;
  private volatile @Nullable Provisioners provisioners;
  private @Nullable Changes changes;
  private volatile boolean stopping;

  RunSession(RunRecord run, Journal journal, Workplace workplace, Jobs jobs) {
    this.run = run;
    this.journal = journal;
    this.workplace = workplace;
    this.jobs = jobs;
    this.slots = new Slots(workplace.options().parallelism());
  }

  /** The run as it was when this worker took it on: its request is true, its phase may be old. */
  public RunRecord run() {
    return run;
  }

  public Journal journal() {
    return journal;
  }

  public Workplace workplace() {
    return workplace;
  }

  public Jobs jobs() {
    return jobs;
  }

  public synchronized Provisioners provisioners() {
    if (provisioners == null) {
      provisioners = workplace.openProvisioners(plan().orElseThrow().basis());
    }
    return provisioners;
  }

  /** The run's plan, once that has been stored. */
  public synchronized Optional<SavedPlan> plan() {
    if (plan == null) {
      plan = journal.read(tables -> tables.documents().find(run.id(), Documents.PLAN)).orElse(null);
    }
    return Optional.ofNullable(plan);
  }

  /** Saves reading back the plan that has just been stored. */
  public synchronized void planned(SavedPlan stored) {
    plan = stored;
  }

  /**
   * The approved plan, loaded on first use.
   *
   * @throws Refusal if there is none
   */
  public synchronized Changes changes() {
    if (changes == null) {
      changes =
          Changes.begin(
              journal,
              workplace,
              plan().orElseThrow(() -> new Refusal("The run " + run.id() + " has no plan.")));
    }
    return changes;
  }

  /** Blocks until the operation has one of the run's slots. */
  public void takeSlot(int operation) throws InterruptedException {
    jobs.interruptibly(
        () -> {
          slots.take(operation);
          return operation;
        });
  }

  /** For an attempt that is already running, and so is at work whether a slot is free or not. */
  public void takeSlotAtOnce(int operation) {
    slots.takeAtOnce(operation);
  }

  public void releaseSlot(int operation) {
    slots.release(operation);
  }

  /** From now on nothing new begins: the run is ending, or the worker is. */
  public void stop() {
    stopping = true;
  }

  /** To be called in the transaction that records a beginning, so that none slips past a stop. */
  public void refuseIfStopping() {
    if (stopping) {
      throw new NotNow("The run, or its worker, is stopping.");
    }
  }

  /** Lets go of the run. Its attempts go on by themselves. */
  void close() {
    stop();
    jobs.interrupt();
    Optional.ofNullable(provisioners).ifPresent(Provisioners::close);
    workplace.providers().close();
  }
}
