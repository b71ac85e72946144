package dev.sutler.runtime.table;

import dev.sutler.runtime.document.FailedRun;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.schemas.RunOptions;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.plan.RemainingWork;
import dev.sutler.terraform.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The failed runs of a workspace that have work left. No two have work at one address, since a
 * later apply takes over whatever it plans. They are kept as a document of the state's lineage, so
 * they go with the state when its workspace is assigned, deleted or overwritten.
 */
public record FailedRuns(Tables tables, WorkspaceId workspace) {
  private record Stored(List<FailedRun> runs) {}

  private static final Documents.Name<Stored> NAME =
      new Documents.Name<>("failed runs", Stored.class);

  /** The newest first, each with the work that is still to do. */
  public List<FailedRun> all() {
    State state = tables.states().state(workspace);
    return stored().orElseGet(() -> unrecorded(state)).stream()
        .map(run -> run.with(run.remainder().stillIn(state)))
        .filter(run -> !run.remainder().work().isEmpty())
        .toList();
  }

  /** To be called as a run whose changes had begun ends, while its operations are still stored. */
  public void noteEnd(String runId, boolean completed) {
    List<FailedRun> earlier = stored().orElse(List.of());
    if (completed && earlier.isEmpty()) {
      return;
    }
    SavedPlan saved = tables.documents().find(runId, Documents.PLAN).orElse(null);
    if (saved == null || saved.plan().options().refreshOnly()) {
      return;
    }

    Plan plan = saved.plan();
    PlanOptions options = plan.options();
    State state = tables.states().state(workspace);
    List<FailedRun> runs = new ArrayList<>();
    earlier.forEach(run -> runs.add(run.with(leftBy(plan, run.remainder().stillIn(state)))));
    if (!completed && !options.destroy()) {
      runs.add(
          0,
          new FailedRun(
              runId,
              saved.basis().withoutEphemerals(),
              saved.madeAt(),
              saved.pins(),
              options.targets(),
              options.skipDestroyHooks(),
              RemainingWork.of(unfinished(runId, plan), state, parallelismOf(runId, options))));
    }

    runs.removeIf(run -> run.remainder().work().isEmpty());
    key().ifPresent(key -> tables.documents().put(key, NAME, new Stored(runs)));
  }

  /** Drops the work of runs whose changes have been rolled back. */
  public void forget(Set<String> runIds) {
    stored()
        .map(runs -> runs.stream().filter(run -> !runIds.contains(run.runId())).toList())
        .ifPresent(left -> tables.documents().put(key().orElseThrow(), NAME, new Stored(left)));
  }

  /** What a later plan leaves of an earlier run's work. */
  private static RemainingWork leftBy(Plan later, RemainingWork earlier) {
    PlanOptions options = later.options();
    if (options.destroy()) {
      return earlier.keeping(undone -> undone.need() == RemainingWork.Need.STEPS);
    }
    return options.targets().isEmpty() && options.remainder() == null
        ? earlier.keeping(undone -> false)
        : earlier.without(later);
  }

  private @Nullable Integer parallelismOf(String runId, PlanOptions options) {
    RunRequest request = tables.runs().find(runId).orElseThrow().request();
    RunOptions asked =
        tables
            .documents()
            .find(runId, Documents.UPLOAD)
            .map(upload -> upload.optionsOf(request))
            .orElse(request.options());
    return options.chosenParallelism(asked.parallelism()).orElse(null);
  }

  private List<Operation> unfinished(String runId, Plan plan) {
    Set<Integer> succeeded = tables.operations().succeeded(runId);
    List<Operation> operations = plan.operations();

    return IntStream.range(0, operations.size())
        .filter(number -> !succeeded.contains(number))
        .mapToObj(operations::get)
        .toList();
  }

  /** Sutler 0.1.0 kept only the basis of the last apply. */
  private List<FailedRun> unrecorded(State state) {
    RemainingWork steps = RemainingWork.ofFailedSteps(state);
    return tables.states().lastApplied(workspace).stream()
        .map(basis -> FailedRun.withNoWork(basis).with(steps))
        .toList();
  }

  private Optional<List<FailedRun>> stored() {
    return key().flatMap(key -> tables.documents().find(key, NAME)).map(Stored::runs);
  }

  private Optional<String> key() {
    return tables
        .states()
        .lineage(workspace)
        .map(lineage -> "lineage %s of %s".formatted(lineage.id(), workspace.stack()));
  }
}
