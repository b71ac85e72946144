package dev.sutler.workflows;

import dev.sutler.schemas.Decision;
import dev.sutler.schemas.DriftReport;
import dev.sutler.schemas.Names;
import dev.sutler.schemas.RunResult;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.AnswerActivities;
import dev.sutler.workflows.api.AttemptRef;
import dev.sutler.workflows.api.AttemptResult;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.DriftActivities;
import dev.sutler.workflows.api.Handover;
import dev.sutler.workflows.api.InstanceActivities;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.InstanceSlice;
import dev.sutler.workflows.api.InstanceWork;
import dev.sutler.workflows.api.OperationRef;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.QueuePosition;
import dev.sutler.workflows.api.QuickRunActivities;
import dev.sutler.workflows.api.ReportListener;
import dev.sutler.workflows.api.RetryDecision;
import dev.sutler.workflows.api.RunActivities;
import dev.sutler.workflows.api.RunEnd;
import dev.sutler.workflows.api.SignalCheck;
import dev.sutler.workflows.api.SliceGroup;
import dev.sutler.workflows.api.SliceProgress;
import dev.sutler.workflows.api.Stage;
import dev.sutler.workflows.api.Submission;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityInfo;
import io.temporal.client.WorkflowClient;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Activities that do nothing but note their calls, and fail where a test says so. */
final class FakeActivities
    implements RunActivities,
        QuickRunActivities,
        DriftActivities,
        AnswerActivities,
        InstanceActivities {

  final List<String> calls = new CopyOnWriteArrayList<>();
  final List<Stage> stages = new ArrayList<>();
  final Map<String, RetryDecision> failures = new HashMap<>();
  final Set<String> lateHosts = ConcurrentHashMap.newKeySet();
  final Set<String> reported = ConcurrentHashMap.newKeySet();
  final Map<String, String> waiters = new ConcurrentHashMap<>();
  final AtomicInteger enqueueOutages = new AtomicInteger();
  final Set<String> allShort = ConcurrentHashMap.newKeySet();
  final Map<String, Handover> places = new ConcurrentHashMap<>();
  final AtomicInteger earlyReturns = new AtomicInteger();
  final AtomicInteger probesToFail = new AtomicInteger();
  final List<Decision> decisions = new CopyOnWriteArrayList<>();
  final Map<String, Long> times = new ConcurrentHashMap<>();
  volatile QueuePosition turn = new QueuePosition.Granted(Names.TASK_QUEUE);
  volatile boolean needsApproval;
  volatile boolean quick;
  volatile boolean asked;
  volatile String enqueueError;
  volatile String planError;
  volatile String changeError;
  volatile int slicesInAMoment;
  volatile int parallelism = 10;
  volatile Duration signalTimeout = Duration.ofHours(1);

  private final List<InstanceWork> instances = new ArrayList<>();

  /** How much of the test server's time passed between two calls. */
  Duration between(String first, String second) {
    return Duration.ofMillis(times.get(second) - times.get(first));
  }

  void note(String call) {
    times.put(call, Activity.getExecutionContext().getInfo().getScheduledTimestamp());
    calls.add(call);
  }

  /** Adds a stage, and returns its position. */
  int stage(String block, InstanceWork.Kind kind, int size, int steps, Integer... after) {
    stages.add(new Stage(block, instances.size(), size, 2, steps > 0, List.of(after), List.of()));
    for (int index = 0; index < size; index++) {
      var outlines =
          IntStream.rangeClosed(1, steps)
              .mapToObj(n -> new InstanceWork.StepOutline(n, "local-exec", false))
              .toList();
      instances.add(
          new InstanceWork(
              instances.size(), size == 1 ? block : block + index, kind, outlines, false, null));
    }
    return stages.size() - 1;
  }

  /** Adds a stage whose instances are created, wait for a signal and then run a step. */
  int waitingStage(String block, int size, int sliceSize) {
    stages.add(
        new Stage(
            block, instances.size(), size, sliceSize, true, List.of(), List.of(), null, true));
    var steps =
        List.of(
            new InstanceWork.StepOutline(1, "wait", true),
            new InstanceWork.StepOutline(2, "local-exec", false));
    for (int index = 0; index < size; index++) {
      instances.add(
          new InstanceWork(
              instances.size(), block + index, InstanceWork.Kind.CREATE, steps, true, null));
    }
    return stages.size() - 1;
  }

  /** Gives each instance a last step that waits, for a host that has reported already. */
  void endWithSignals() {
    instances.forEach(work -> reported.add(work.address()));
    instances.replaceAll(
        work -> {
          var steps = new ArrayList<>(work.steps());
          steps.add(new InstanceWork.StepOutline(steps.size() + 1, "wait", true));
          return new InstanceWork(
              work.operation(),
              work.address(),
              work.kind(),
              steps,
              work.keepsSlot(),
              work.replaces());
        });
  }

  /** Tells the instance's workflow that its host has reported, whether or not it has. */
  void wake(WorkflowClient temporal, String address) {
    InstanceWork work =
        instances.stream().filter(it -> it.address().equals(address)).findFirst().orElseThrow();
    temporal
        .newUntypedWorkflowStub(waiters.get(address))
        .signal(ReportListener.SIGNAL, work.operation());
  }

  /** Makes each instance a replacement that keeps its slot, with as many hooks as it has steps. */
  void replaceAll() {
    instances.replaceAll(
        work ->
            new InstanceWork(
                work.operation(),
                work.address(),
                work.kind(),
                work.steps(),
                true,
                new InstanceWork(
                    work.operation(),
                    "old " + work.address(),
                    InstanceWork.Kind.DESTROY,
                    work.steps(),
                    true,
                    null)));
  }

  @Override
  public QueuePosition enqueue(Submission submission) {
    calls.add("enqueue");
    if (enqueueOutages.getAndDecrement() > 0) {
      throw ApplicationFailure.newFailure("The store is away.", "NotNow");
    }
    if (enqueueError != null) {
      throw ApplicationFailure.newNonRetryableFailure(enqueueError, REFUSED);
    }
    return turn;
  }

  @Override
  public QueuePosition takeTurn(String runId) {
    return turn;
  }

  @Override
  public PlanOutline plan(String runId) {
    note("plan");
    if (planError != null) {
      throw ApplicationFailure.newNonRetryableFailure(planError, REFUSED);
    }
    return new PlanOutline("digest", "summary", needsApproval, parallelism, stages);
  }

  @Override
  public PlanOutline tryPlan(String runId) {
    return quick ? plan(runId) : null;
  }

  @Override
  public SliceProgress tryAdvance(InstanceSlice slice) {
    return quick ? advance(slice, List.of(), List.of()) : null;
  }

  @Override
  public RunEnd tryFinish(String runId, RunStatus status, String error) {
    return quick ? finish(runId, status, error) : null;
  }

  @Override
  public DriftReport.Counts checkForDrift(String runId) {
    note("check for drift");
    if (planError != null) {
      throw ApplicationFailure.newNonRetryableFailure(planError, REFUSED);
    }
    return new DriftReport.Counts(3, 1, 1);
  }

  @Override
  public void askForApproval(String runId) {
    asked = true;
  }

  @Override
  public void checkPermit(String runId, boolean approved, Decision decision, String answerId) {
    if ("nobody".equals(decision.actor())) {
      throw ApplicationFailure.newNonRetryableFailure("Only its owner may answer.", REFUSED);
    }
  }

  @Override
  public void recordDecision(String runId, boolean approved, Decision decision) {
    decisions.add(decision);
  }

  @Override
  public void askForBatch(BatchRef batch) {
    note("ask " + batch.rollout() + " " + batch.batch());
  }

  @Override
  public void recordBatchDecision(BatchRef batch, boolean approved, Decision decision) {
    decisions.add(decision);
  }

  @Override
  public RunEnd finish(String runId, RunStatus status, String error) {
    note("finish " + status);
    return new RunEnd(
        new RunResult(
            "web", "default", runId, status, 0, 0, 0, List.of(), Map.of(), null, null, false),
        error);
  }

  @Override
  public List<InstanceWork> describe(InstanceSlice slice) {
    return instances.subList(slice.first(), slice.first() + slice.size());
  }

  @Override
  public InstanceCounts changeAll(InstanceSlice slice) {
    if (changeError != null) {
      throw ApplicationFailure.newNonRetryableFailure(changeError, REFUSED);
    }
    describe(slice).forEach(work -> calls.add("change " + work.address()));
    return new InstanceCounts(slice.size(), 0, 0, 0);
  }

  @Override
  public SliceGroup.Result changeGroup(SliceGroup group) {
    calls.add("group of " + group.members().size());
    Map<Integer, InstanceCounts> succeeded = new HashMap<>();
    group.members().stream()
        .map(SliceGroup.Member::slice)
        .filter(slice -> slice.size() > 0)
        .limit(slicesInAMoment)
        .forEach(slice -> succeeded.put(slice.first(), changeAll(slice)));
    return new SliceGroup.Result(succeeded, List.of());
  }

  /** Hands the instances over one by one, at their start unless a test has named a place. */
  @Override
  public SliceProgress advance(InstanceSlice slice, List<Integer> taken, List<Integer> earlier) {
    if (earlyReturns.getAndDecrement() > 0) {
      calls.add("advance after " + earlier);
      return new SliceProgress(List.of(), List.of(slice.first()), InstanceCounts.NONE, false);
    }
    Map<Boolean, List<InstanceWork>> byShortness =
        describe(slice).stream()
            .filter(work -> !taken.contains(work.operation()))
            .collect(Collectors.partitioningBy(work -> allShort.contains(work.address())));
    List<Integer> finished = byShortness.get(true).stream().map(InstanceWork::operation).toList();
    List<Handover> handovers =
        byShortness.get(false).stream()
            .limit(1)
            .map(
                work ->
                    places.getOrDefault(
                        work.address(),
                        new Handover(work.operation(), work.replaces() != null, false, 0)))
            .toList();
    return new SliceProgress(
        handovers,
        finished,
        new InstanceCounts(finished.size(), 0, 0, 0),
        byShortness.get(false).size() <= 1);
  }

  @Override
  public void create(OperationRef operation) {
    calls.add("create " + operation.address());
    if (changeError != null) {
      throw ApplicationFailure.newNonRetryableFailure(changeError, REFUSED);
    }
  }

  @Override
  public void update(OperationRef operation) {
    calls.add("update " + operation.address());
  }

  @Override
  public void destroy(OperationRef operation) {
    calls.add("destroy " + operation.address());
  }

  @Override
  public AttemptResult attempt(AttemptRef attempt) {
    if (lateHosts.remove(attempt.operation().address())) {
      return AttemptResult.HOST_NOT_READY;
    }
    String call =
        "%s %d.%d".formatted(attempt.operation().address(), attempt.step(), attempt.attempt());
    note(call);
    if (failures.containsKey(call)) {
      throw ApplicationFailure.newNonRetryableFailure(
          "exit code 1", STEP_FAILED, failures.get(call));
    }
    return AttemptResult.SUCCEEDED;
  }

  @Override
  public void awaitHost(AttemptRef attempt) {
    calls.add("probe");
    if (probesToFail.getAndDecrement() > 0) {
      throw ApplicationFailure.newFailure("connection refused", "NotNow");
    }
  }

  @Override
  public SignalCheck checkSignal(AttemptRef attempt) {
    String address = attempt.operation().address();
    ActivityInfo info = Activity.getExecutionContext().getInfo();
    long began = times.computeIfAbsent("wait " + address, any -> info.getScheduledTimestamp());
    Duration left = signalTimeout.minusMillis(info.getScheduledTimestamp() - began);
    boolean over = reported.contains(address);
    waiters.put(address, info.getWorkflowId());
    note("check " + address);
    if (!over && left.toMillis() <= 0) {
      throw ApplicationFailure.newNonRetryableFailure(
          "timed out", STEP_FAILED, new RetryDecision(RetryDecision.Next.STOP, Duration.ZERO));
    }
    return over ? SignalCheck.OVER : new SignalCheck(false, left);
  }
}
