package dev.sutler.runtime.lifecycle;

import dev.sutler.runtime.document.OperationRecord;
import dev.sutler.runtime.session.ParallelismSlots;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Tables;
import dev.sutler.workflows.api.Handover;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.SliceProgress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the instances of a slice through their {@link ShortSteps}, side by side, and goes on
 * between the activities that ask about it. It knows nothing that the store and the workflow do
 * not: a new job goes through the same instances, and finds how far each has come.
 */
public final class SliceJob {
  /** So long after the workflow last asked, the next thing to begin has it ask again. */
  private static final long RENEW_AFTER_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** So long after, nothing begins until it has. */
  static final long HOLD_AFTER_NANOS = TimeUnit.SECONDS.toNanos(3);

  private static final long LONGEST_WAIT_NANOS = ParallelismSlots.LONGEST_WAIT.toNanos();

  private final RunSession session;
  private final InstanceSlice slice;
  private final Deque<InstanceWork> queued = new ArrayDeque<>();
  private final List<InstanceWork> finished = new ArrayList<>();
  private final List<Handover> handovers = new ArrayList<>();
  private boolean listed;
  private long askedAt;
  private boolean renewalDue;
  private int threads;
  private @Nullable Throwable failure;

  private enum Standing {
    AT_WORK,
    ENDED,
    NEW
  }

  private SliceJob(RunSession session, InstanceSlice slice) {
    this.session = session;
    this.slice = slice;
  }

  /**
   * Starts or joins the slice's job, and waits until that is over, has an instance to hand over, or
   * wants to be asked again.
   *
   * @param taken the operations of the instances that the workflow has taken over
   * @param finished those that it knows to have ended, whose hosts have been left
   */
  public static SliceProgress advance(
      RunSession session, InstanceSlice slice, Set<Integer> taken, Set<Integer> finished)
      throws InterruptedException {
    SliceJob job = session.jobs().shared(slice, () -> new SliceJob(session, slice));
    job.start(taken, finished);
    return session.jobs().interruptibly(() -> job.awaitProgress(taken));
  }

  /** Also replaces the threads that an outage has ended. */
  private synchronized void start(Set<Integer> taken, Set<Integer> known) {
    if (!listed) {
      List<InstanceWork> own = new ArrayList<>(new SliceChanges(session).describe(slice));
      own.removeIf(work -> taken.contains(work.operation()));
      queued.addAll(inOrder(own.stream().filter(it -> !known.contains(it.operation())).toList()));
      own.stream().filter(it -> known.contains(it.operation())).forEach(finished::add);
      listed = true;
    }
    askedAt = System.nanoTime();
    renewalDue = false;
    notifyAll();
    failure = null;
    int missing = Math.min(queued.size(), slice.parallelism() - threads);
    threads += missing;
    for (int thread = 0; thread < missing; thread++) {
      var unused =
          session
              .jobs()
              .start(new Object(), this::work)
              .whenComplete((none, thrown) -> threadEnded(thrown));
    }
  }

  /** Those that an earlier worker left at work go first, as they may hold the others' slots. */
  private List<InstanceWork> inOrder(List<InstanceWork> instances) {
    return session
        .writer()
        .read(
            tables -> {
              Map<Standing, List<InstanceWork>> sorted = new EnumMap<>(Standing.class);
              for (InstanceWork work : instances) {
                sorted.computeIfAbsent(standing(tables, work), any -> new ArrayList<>()).add(work);
              }
              return sorted.values().stream().flatMap(List::stream).toList();
            });
  }

  private Standing standing(Tables tables, InstanceWork work) {
    Optional<OperationRecord> own = tables.operations().find(slice.runId(), work.operation());
    if (own.isPresent()) {
      return own.get().hasEnded() ? Standing.ENDED : Standing.AT_WORK;
    }
    InstanceWork old = work.replaces();
    return old == null || standing(tables, old) == Standing.NEW ? Standing.NEW : Standing.AT_WORK;
  }

  /** Returns once the workflow has lately asked for more. */
  private synchronized SliceJob awaitWorkflow() throws InterruptedException {
    if (System.nanoTime() - askedAt > RENEW_AFTER_NANOS) {
      renewalDue = true;
      notifyAll();
    }
    while (renewalDue && System.nanoTime() - askedAt > HOLD_AFTER_NANOS) {
      wait();
    }
    return this;
  }

  private SliceJob work() throws InterruptedException {
    for (InstanceWork work = next(); work != null; work = next()) {
      try {
        session.refuseIfStopping();
        ended(work, new ShortSteps(session, work, this::awaitWorkflow).run());
      } catch (InterruptedException | RuntimeException | Error e) {
        putBack(work);
        throw e;
      }
    }
    return this;
  }

  private synchronized @Nullable InstanceWork next() {
    return queued.poll();
  }

  private synchronized void putBack(InstanceWork work) {
    queued.addFirst(work);
  }

  private synchronized void ended(InstanceWork work, Optional<Handover> handover) {
    if (handover.isPresent()) {
      handovers.add(handover.get());
      notifyAll();
    } else {
      finished.add(work);
    }
  }

  private synchronized void threadEnded(@Nullable Throwable thrown) {
    threads--;
    failure = failure == null ? thrown : failure;
    notifyAll();
  }

  private synchronized SliceProgress awaitProgress(Set<Integer> taken) throws InterruptedException {
    long deadline = System.nanoTime() + LONGEST_WAIT_NANOS;
    while (threads > 0 && failure == null && !renewalDue && handoversBesides(taken).isEmpty()) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw ParallelismSlots.stillWaiting(slice.parallelism());
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    List<Handover> news = handoversBesides(taken);
    if (failure != null && news.isEmpty()) {
      throw new CompletionException(failure);
    }
    boolean over = threads == 0 && queued.isEmpty();
    if (over && news.isEmpty()) {
      session.jobs().unshare(slice, this);
    }
    List<InstanceWork> own =
        finished.stream().filter(work -> !taken.contains(work.operation())).toList();
    return new SliceProgress(
        news,
        own.stream().map(InstanceWork::operation).toList(),
        own.stream()
            .flatMap(work -> Stream.concat(Stream.ofNullable(work.replaces()), Stream.of(work)))
            .map(work -> InstanceCounts.ofOne(work.kind()))
            .reduce(InstanceCounts.NONE, InstanceCounts::plus),
        over);
  }

  private List<Handover> handoversBesides(Set<Integer> taken) {
    return handovers.stream().filter(it -> !taken.contains(it.operation())).toList();
  }
}
