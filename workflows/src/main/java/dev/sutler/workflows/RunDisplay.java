package dev.sutler.workflows;

import dev.sutler.schemas.DriftReport;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RolloutProgress;
import dev.sutler.schemas.RunProgress;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunResult;
import dev.sutler.workflows.api.InstanceCounts;
import dev.sutler.workflows.api.PlanOutline;
import dev.sutler.workflows.api.RunEnd;
import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributeUpdate;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps what people see of a run in step with it: the status query and the Temporal UI. */
final class RunDisplay {

  private static final int MOST_SHOWN = 10;

  private static final String HOW_TO_ANSWER =
      "**Waiting for approval.** Under *More Actions*, choose *Send an Update*, then `approve` or `reject`.";

  private final List<String> running = new ArrayList<>();
  private final List<String> failed = new ArrayList<>();
  private final Map<String, RolloutProgress> rollouts = new LinkedHashMap<>();
  private final Map<SearchAttributeKey<String>, String> unpublished = new LinkedHashMap<>();
  private String heading = "";
  private boolean deferred;
  private Phase phase = Phase.QUEUED;
  private InstanceCounts counts = InstanceCounts.NONE;
  private @Nullable String waitingBehind;
  private @Nullable PlanOutline plan;
  private DriftReport.@Nullable Counts drift;

  RunProgress progress() {
    String digest = plan == null ? null : plan.digest();
    return new RunProgress(
        phase,
        counts.added(),
        counts.changed(),
        counts.destroyed(),
        counts.failed(),
        waitingBehind,
        digest,
        rollouts.isEmpty() ? null : List.copyOf(rollouts.values()));
  }

  void begin(RunRequest request) {
    if (!request.workspaceId().isDefault()) {
      // Not a search attribute: in a namespace that had not registered it, the run would hang.
      Workflow.upsertMemo(Map.of("workspace", request.workspace()));
      heading = "Workspace " + Markdown.code(request.workspace()) + "\n\n";
    }
    unpublished.put(SearchKeys.STACK, request.stack());
    unpublished.put(SearchKeys.PHASE, phase.toString());
    if (request.actor() != null) {
      unpublished.put(SearchKeys.ACTOR, SearchKeys.fit(request.actor()));
    }
    if (request.correlationId() != null) {
      unpublished.put(SearchKeys.CORRELATION_ID, SearchKeys.fit(request.correlationId()));
    }
  }

  /**
   * Brings the search attributes up to date. Each time is a write to Temporal's visibility store,
   * so {@link #begin} and {@link #planning}, which may be over in a moment, leave it to the caller.
   */
  void publish() {
    deferred = false;
    if (!unpublished.isEmpty()) {
      Workflow.upsertTypedSearchAttributes(
          unpublished.entrySet().stream()
              .map(entry -> entry.getKey().valueSet(entry.getValue()))
              .toArray(SearchAttributeUpdate<?>[]::new));
      unpublished.clear();
    }
  }

  /** Leaves the phases that follow to the next {@link #publish}. */
  void defer() {
    deferred = true;
  }

  void waitingBehind(String runId) {
    waitingBehind = runId;
    publish();
    describe("Waiting for run " + Markdown.code(runId) + ", which is ahead of this one.");
  }

  void planning() {
    waitingBehind = null;
    setPhase(Phase.PLANNING);
    describe("Planning.");
  }

  /** To callers, a check's work is a plan's: it reads, and changes nothing. */
  void checking() {
    enter(Phase.PLANNING, "Checking for drift.");
  }

  void checked(DriftReport.Counts found) {
    drift = found;
  }

  void planned(PlanOutline outline) {
    plan = outline;
  }

  void awaitingApproval() {
    enter(Phase.AWAITING_APPROVAL, HOW_TO_ANSWER);
  }

  void applying(PlanOutline outline, InstanceCounts soFar) {
    plan = outline;
    counts = soFar;
    describeWork();
  }

  void sliceStarted(String title) {
    running.add(title);
    describeWork();
  }

  void sliceEnded(String title, InstanceCounts outcome) {
    running.remove(title);
    if (outcome.failed() > 0) {
      failed.add(title);
    }
  }

  void rollout(RolloutProgress progress) {
    rollouts.put(progress.name(), progress);
    describeWork();
  }

  void ended(RunEnd end) {
    rollouts.replaceAll((name, rollout) -> RolloutDisplay.atEndOfRun(rollout));
    RunResult result = end.result();
    counts =
        new InstanceCounts(result.added(), result.changed(), result.destroyed(), counts.failed());
    waitingBehind = null;
    phase = Phase.ENDED;
    unpublished.put(SearchKeys.PHASE, result.status().toString());
    publish();
    String cause = end.error() == null ? "" : "\n\n" + Markdown.block(end.error());
    describe(
        "Ended as **"
            + result.status()
            + "**: "
            + describeCounts()
            + "."
            + RolloutDisplay.describe(rollouts.values())
            + cause);
  }

  private void describeWork() {
    if (phase == Phase.ENDED) {
      return;
    }
    boolean asks =
        rollouts.values().stream()
            .anyMatch(it -> it.state() == RolloutProgress.State.AWAITING_APPROVAL);
    enter(
        asks ? Phase.AWAITING_APPROVAL : Phase.APPLYING,
        "%s So far: %s.%s%s%s\n\nA step that lasts or fails is in a child workflow, under *Relationships*."
            .formatted(
                asks ? HOW_TO_ANSWER : "**Applying.**",
                describeCounts(),
                RolloutDisplay.describe(rollouts.values()),
                list("At work", running),
                list("Failed", failed)));
  }

  private void enter(Phase next, String description) {
    setPhase(next);
    if (!deferred) {
      publish();
    }
    describe(description);
  }

  private void setPhase(Phase next) {
    if (phase != next) {
      phase = next;
      unpublished.put(SearchKeys.PHASE, next.toString());
    }
  }

  private void describe(String state) {
    Workflow.setCurrentDetails(heading + state + (plan == null ? "" : describePlan(plan)));
  }

  /** The line before the block ends the summary's list, inside which the block would be markup. */
  private String describePlan(PlanOutline outline) {
    String summary = "\n\n" + outline.summary();
    return phase == Phase.AWAITING_APPROVAL && outline.text() != null
        ? summary
            + "\n\n**The plan, with sensitive values masked:**\n\n"
            + Markdown.wholeBlock(outline.text())
        : summary;
  }

  private String describeCounts() {
    if (drift != null) {
      return "%d checked, %d drifted, %d not checked in full"
          .formatted(drift.checked(), drift.drifted(), drift.unchecked());
    }
    return "%d added, %d changed, %d destroyed, %d failed"
        .formatted(counts.added(), counts.changed(), counts.destroyed(), counts.failed());
  }

  private static String list(String heading, List<String> titles) {
    if (titles.isEmpty()) {
      return "";
    }
    String more =
        titles.size() > MOST_SHOWN ? " and " + (titles.size() - MOST_SHOWN) + " more" : "";
    return titles.stream()
        .limit(MOST_SHOWN)
        .map(Markdown::code)
        .collect(Collectors.joining(", ", "\n\n**" + heading + ":** ", more));
  }
}
