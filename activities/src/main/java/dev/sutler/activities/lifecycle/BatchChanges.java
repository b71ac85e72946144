package dev.sutler.activities.lifecycle;

import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.plan.Operation;
import dev.sutler.activities.session.RunSession;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.workflows.api.Batch;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.Tally;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** Takes a batch of instances that have no steps through their providers, side by side. */
public final class BatchChanges {

  private final RunSession session;

  public BatchChanges(RunSession session) {
    this.session = session;
  }

  /** The way through the lifecycle of each of the batch's instances. */
  public List<InstanceWork> describe(Batch batch) {
    return numbers(batch)
        .mapToObj(number -> work(number, session.changes().operation(number)))
        .toList();
  }

  /** Makes every call that has not been made. One instance's failure does not touch the others. */
  public Tally changeAll(Batch batch) {
    Queue<InstanceWork> left = new ConcurrentLinkedQueue<>(describe(batch));
    List<CompletableFuture<Tally>> hands =
        IntStream.range(0, Math.min(batch.size(), batch.parallelism()))
            .mapToObj(hand -> session.jobs().start(new Object(), () -> changeEach(left)))
            .toList();
    // All must have ended before any failure is thrown, or a retry could call a provider twice.
    return CompletableFuture.allOf(hands.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            done -> hands.stream().map(CompletableFuture::join).reduce(Tally.NONE, Tally::plus))
        .join();
  }

  private Tally changeEach(Queue<InstanceWork> left) throws InterruptedException {
    Tally tally = Tally.NONE;
    for (InstanceWork work = left.poll(); work != null; work = left.poll()) {
      try {
        new ProviderCalls(session, work.operation()).call();
        Operation done = session.changes().operation(work.operation());
        if (done.kind() != Operation.Kind.CHECK && done.address().mode() == ResourceMode.MANAGED) {
          tally = tally.plus(Tally.ofOne(work.kind()));
        }
      } catch (Refusal recorded) {
        tally = tally.plus(Tally.ONE_FAILED);
      }
    }
    return tally;
  }

  private static IntStream numbers(Batch batch) {
    return IntStream.range(batch.first(), batch.first() + batch.size());
  }

  private InstanceWork work(int number, Operation operation) {
    InstanceWork.Kind kind =
        switch (operation.kind()) {
          case CREATE ->
              ProviderCalls.onlyRecords(session, operation)
                  ? InstanceWork.Kind.PROVISION
                  : InstanceWork.Kind.CREATE;
          case UPDATE, CHECK, READ, DISCARD -> InstanceWork.Kind.UPDATE;
          // With no step for its readiness to ride on, a repair is a change like any other.
          case REPAIR ->
              operation.steps().isEmpty() ? InstanceWork.Kind.UPDATE : InstanceWork.Kind.REPAIR;
          case DESTROY -> InstanceWork.Kind.DESTROY;
        };
    return new InstanceWork(
        number,
        operation.address().toString(),
        kind,
        operation.steps().stream()
            .map(
                step ->
                    new InstanceWork.StepOutline(
                        step.number(), step.provisioner() + " " + step.label()))
            .toList());
  }
}
