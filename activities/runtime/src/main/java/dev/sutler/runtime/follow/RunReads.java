package dev.sutler.runtime.follow;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.PlannedReads;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.document.UpstreamRead;
import dev.sutler.runtime.expiry.ExpiryInputs;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Followers;
import dev.sutler.runtime.table.Tables;
import dev.sutler.runtime.table.UpstreamReads;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.unattended.FollowedOutputs;
import dev.sutler.runtime.unattended.StandingPermits;
import dev.sutler.runtime.unattended.UnattendedRun;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a run does to the record of what its workspace reads and follows, in the run's own
 * transactions.
 */
public final class RunReads {
  private final StackTransaction transaction;
  private final Tables tables;
  private final RunRecord run;
  private final WorkspaceId workspace;
  private final UpstreamReads reads;
  private final Followers followers;

  public RunReads(StackTransaction transaction, RunRecord run) {
    this.transaction = transaction;
    this.tables = transaction.tables();
    this.run = run;
    this.workspace = run.workspaceId();
    this.reads = new UpstreamReads(tables.sql());
    this.followers = new Followers(tables.sql());
  }

  /**
   * Empty unless the run plans or applies a configuration that reads other states. It takes too
   * long for a transaction.
   */
  public static Optional<PlannedReads> analyse(
      RunRecord run, SavedPlan saved, Supplier<VariableValues> variables) {
    ConfigurationSnapshot text = saved.basis().configuration();
    PlanOptions options = saved.plan().options();
    if (options.destroy()
        || options.refreshOnly()
        || text.files().values().stream()
            .noneMatch(file -> file.contains(OutputUses.DATA_SOURCE))) {
      return Optional.empty();
    }
    Map<String, Value> plain = new HashMap<>(variables.get().values());
    plain.keySet().removeAll(saved.basis().secrets().keySet());
    return Optional.of(
        new PlannedReads(
            OutputUses.of(Configuration.load(text), plain, saved.workspace()),
            !options.targets().isEmpty()
                || options.remainder() != null
                || options.adoption() != null));
  }

  /** Refuses an apply after which the workspace could not follow as it is to. */
  public void afterPlanning(SavedPlan saved, Optional<PlannedReads> planned) {
    planned.ifPresent(found -> tables.documents().put(run.id(), Documents.READS, found));
    planned.ifPresent(found -> noteMovedStates(saved.plan(), found));
    if (run.kind() != RunKind.APPLY || saved.plan().options().refreshOnly() || !isToFollow()) {
      return;
    }
    Optional<String> ephemeral = ExpiryInputs.missingEphemeral(saved.basis());
    if (ephemeral.isPresent()) {
      throw new NonRetryableException(
          """
    The stack cannot follow others: those runs would need the ephemeral variable "%s", which is never stored. \
    Nothing was changed. Give the variable a default or one of the worker's secrets, or apply with -follow=false."""
              .formatted(ephemeral.get()));
    }
    List<UpstreamRead> read = readBy(saved.plan());
    refuseCircle(read, saved.plan());
    if (run.followsUpstream()) {
      noteTried(DataSourceReads.deferredBy(saved.plan()).isEmpty() ? read : List.of());
    }
  }

  /** As the changes begin, before the plan's data sources are saved. */
  public void begin(Plan plan) {
    if (plan.options().destroy()) {
      if (plan.options().targets().isEmpty()) {
        stopFollowing();
      }
    } else if (!plan.options().refreshOnly()) {
      List<UpstreamRead> read = readBy(plan);
      if (isToFollow()) {
        followers.lockAll();
        refuseCircle(read, plan);
        follow();
      } else {
        stopFollowing();
      }
      record(read, /* settled= */ false);
    }
  }

  /** For a destroy of the whole workspace that has succeeded. */
  public void destroyed() {
    reads.replace(workspace, List.of());
  }

  /** As the run's end is committed. By now the apply has read what its plan could not. */
  public void atEnd(RunStatus status) {
    if (run.kind() == RunKind.APPLY && run.phase() == Phase.APPLYING) {
      planned()
          .ifPresent(
              planned ->
                  record(
                      DataSourceReads.of(tables.states().state(workspace).instances(), planned),
                      status == RunStatus.SUCCEEDED && !planned.partial()));
      checkWhatIsFollowed();
    } else if (run.followsUpstream() && wasDropped()) {
      reads.replace(
          workspace, reads.of(workspace).stream().map(read -> read.triedAt(null)).toList());
    }
    tables.documents().remove(run.id(), Documents.READS, Documents.AWAITS_READERS);
  }

  /**
   * A state that the workspace last read from Terraform's backend may be a stack by now. Only an
   * apply changes what is followed.
   */
  private void noteMovedStates(Plan plan, PlannedReads planned) {
    if (followers.includes(workspace)) {
      return;
    }
    boolean applied = tables.states().lastApplied(workspace).isPresent();
    List<WorkspaceId> known = applied ? reads.upstreamOf(workspace) : List.of();
    DataSourceReads.of(DataSourceReads.moved(tables.states().state(workspace), plan), planned)
        .stream()
        .filter(read -> !known.contains(read.upstream()))
        .forEach(read -> reads.put(workspace, read, UpstreamReads.UNCHECKED));
  }

  private boolean isToFollow() {
    return Objects.requireNonNullElseGet(
        run.request().options().follow(), () -> followers.includes(workspace));
  }

  private Optional<PlannedReads> planned() {
    return tables.documents().find(run.id(), Documents.READS);
  }

  private List<UpstreamRead> readBy(Plan plan) {
    return planned()
        .map(
            planned ->
                DataSourceReads.of(
                    DataSourceReads.asPlanned(tables.states().state(workspace), plan), planned))
        .orElse(List.of());
  }

  /** Later runs repeat the inputs, so they are on the word of whoever chose those. */
  private void follow() {
    RunRequest request = run.request();
    if (request.options().follow() != null
        || request.source() != null
        || request.variables() != null
        || request.secrets() != null) {
      StandingPermits permits = new StandingPermits(tables);
      permits.leave(workspace, StandingPermits.FOLLOW, permits.ofRequester(run));
    }
    followers.add(workspace);
  }

  private void stopFollowing() {
    if (followers.includes(workspace)) {
      followers.remove(workspace);
      new StandingPermits(tables).remove(workspace, StandingPermits.FOLLOW);
      transaction.progress(null, "The stack %s no longer follows others.".formatted(workspace));
    }
  }

  private void refuseCircle(List<UpstreamRead> read, Plan plan) {
    List<WorkspaceId> upstream =
        Stream.concat(
                read.stream().map(UpstreamRead::upstream),
                DataSourceReads.deferredBy(plan).stream()
                    .flatMap(change -> DataSourceReads.namedBy(change).stream()))
            .toList();
    Optional<String> circle = new Circles(tables).closedBy(workspace, upstream);
    if (circle.isPresent()) {
      throw new NonRetryableException(
          "Stacks cannot follow each other in a circle: %s. Nothing was changed. Break the cycle: apply one of them with -follow=false, or take one of the reads out."
              .formatted(circle.get()));
    }
  }

  /** A stack whose name was not known when planning may have closed a circle after all. */
  private void checkWhatIsFollowed() {
    if (!followers.includes(workspace)) {
      return;
    }
    followers.lockAll();
    List<WorkspaceId> upstream = reads.upstreamOf(workspace);
    Optional<String> circle = new Circles(tables).closedBy(workspace, upstream);
    if (circle.isPresent()) {
      warn("What this apply read has closed a circle of followers: %s.".formatted(circle.get()));
      stopFollowing();
    } else if (upstream.isEmpty() && run.request().options().follow() != null) {
      warn(
          "The stack has read no other stack, so it has nothing to follow yet. A state that Terraform keeps cannot be followed.");
    }
  }

  /** An apply of a part has not brought all up to date, so what was read before still counts. */
  private void record(List<UpstreamRead> fresh, boolean settled) {
    Map<WorkspaceId, UpstreamRead> before =
        reads.of(workspace).stream()
            .collect(Collectors.toMap(UpstreamRead::upstream, read -> read));
    Map<WorkspaceId, UpstreamRead> after = new HashMap<>();
    for (UpstreamRead read : fresh) {
      UpstreamRead old = before.get(read.upstream());
      after.put(
          read.upstream(),
          settled || old == null || !run.followsUpstream() ? read : read.triedAt(old.tried()));
    }
    if (planned().filter(PlannedReads::partial).isPresent()) {
      after.putAll(before);
    }
    reads.replace(workspace, List.copyOf(after.values()));
  }

  /**
   * The outputs may have changed since the run was started. Where the plan has read them, its word
   * counts.
   */
  private void noteTried(List<UpstreamRead> planned) {
    for (FollowedOutputs.Comparison one : FollowedOutputs.of(tables, workspace).comparisons()) {
      Map<String, String> digests =
          planned.stream()
              .filter(
                  read ->
                      read.upstream().equals(one.read().upstream())
                          && read.use().equals(one.read().use()))
              .findFirst()
              .map(UpstreamRead::applied)
              .orElse(one.now());
      reads.put(workspace, one.read().triedAt(digests), UpstreamReads.UNCHECKED);
    }
  }

  private boolean wasDropped() {
    return tables.documents().find(run.id(), Documents.WITHDRAWN).isPresent()
        || UnattendedRun.of(tables, run).flatMap(UnattendedRun::whyDropped).isPresent();
  }

  private void warn(String text) {
    transaction.log(LogEntry.Kind.WARNING, null, "Warning: " + text);
  }
}
