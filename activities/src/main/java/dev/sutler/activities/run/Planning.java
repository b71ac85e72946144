package dev.sutler.activities.run;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.plan.Counts;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.PlanOptions;
import dev.sutler.activities.plan.Planner;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.session.RunSession;
import dev.sutler.activities.session.Workplace;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.LogEntry;
import dev.sutler.activities.store.PlanBasis;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Runs;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.activities.store.Upload;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.Source;
import dev.sutler.workflows.api.PlanOutline;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes a run's plan, and takes it as far as its approval. */
public final class Planning {

  private final RunSession session;
  private final Journal journal;
  private final RunRecord run;

  public Planning(RunSession session) {
    this.session = session;
    this.journal = session.journal();
    this.run = session.run();
  }

  /** The outline of the run's plan, which is made and stored unless it has been. */
  public PlanOutline plan() {
    Plan plan = session.plan().orElseGet(this::planAfresh).plan();
    boolean begun =
        journal.read(tables -> tables.runs().find(run.id())).orElseThrow().phase()
            == Phase.APPLYING;
    return PlanOutlines.of(
        plan, run.kind() != RunKind.PLAN && !begun, session.workplace().options().parallelism());
  }

  /** Announces that the plan waits for an answer, unless that has been announced. */
  public void askForApproval() {
    Plan plan = stored().plan();
    journal.write(
        entry -> {
          if (entry.tables().runs().find(run.id()).orElseThrow().phase() == Phase.PLANNING) {
            askForApproval(entry, plan);
          }
        });
  }

  /** Records the answer, and if it is yes lets the changes begin. */
  public void decide(boolean approved, Decision decision) {
    Optional<SavedPlan> toApply =
        approved ? Optional.of(withSecretsHidden(stored())) : Optional.empty();
    journal.write(
        entry -> {
          Runs runs = entry.tables().runs();
          RunRecord now = runs.find(run.id()).orElseThrow();
          if (now.decision() != null || now.phase() != Phase.AWAITING_APPROVAL) {
            return;
          }
          runs.setDecision(run.id(), decision);
          toApply.ifPresent(saved -> begin(entry, saved));
        });
  }

  private SavedPlan planAfresh() {
    SavedPlan saved =
        session
            .workplace()
            .upload()
            .map(Upload::savedPlan)
            .map(this::stillTrue)
            .orElseGet(this::make);
    Plan plan = saved.plan();
    String digest = plan.digest();
    journal.write(
        entry -> {
          session.refuseIfStopping();
          entry.tables().documents().put(run.id(), Documents.PLAN, saved);
          entry.tables().runs().setPlanDigest(run.id(), digest);
          entry.log(LogEntry.Kind.PLAN, null, digest);
          if (!needsApproval(plan) && run.kind() != RunKind.PLAN) {
            begin(entry, saved);
          }
        });
    session.planned(saved);
    return saved;
  }

  private SavedPlan make() {
    record Snapshot(State state, long serial, Optional<PlanBasis> last) {}
    String stack = run.stack();
    Snapshot before =
        journal.read(
            tables ->
                new Snapshot(
                    tables.stacks().state(stack),
                    tables.stacks().serial(stack),
                    tables.stacks().lastApplied(stack)));
    Workplace workplace = session.workplace();
    PlanBasis basis = workplace.basis(before.last());
    workplace.prepare(basis);
    Instant now = Instant.now();
    RunInputs inputs = workplace.inputs(basis, now, before.state());
    journal.hide(inputs.variables(), before.state());
    PlanOptions options = options();
    if (inputs.configuration().isEmpty() && !options.destroy()) {
      throw new Refusal(
          "The configuration has no .tf file. To remove all that the stack holds, destroy it.");
    }
    Plan plan = Planner.plan(inputs, before.state(), options);
    return new SavedPlan(
        stack,
        before.serial(),
        now,
        basis,
        run.kind() == RunKind.PLAN ? plan : plan.withoutPrior(),
        workplace.providers().pins());
  }

  private SavedPlan stillTrue(SavedPlan saved) {
    if (!saved.stack().equals(run.stack())) {
      throw new Refusal(
          "The saved plan is for the stack %s, not for %s.".formatted(saved.stack(), run.stack()));
    }
    if (journal.read(tables -> tables.stacks().serial(run.stack())) != saved.serial()) {
      throw new Refusal(
          "The saved plan is stale: the state has changed since it was made. Plan again.");
    }
    PlanBasis today = session.workplace().basis(Optional.empty());
    PlanBasis basis = saved.basis().from(today.source(), today.origin()).plus(today.variables());
    session.workplace().prepare(basis);
    return withSecretsHidden(saved.with(basis));
  }

  /** For a plan that was made elsewhere, or before a restart, and is about to be announced. */
  private SavedPlan withSecretsHidden(SavedPlan saved) {
    State state = journal.read(tables -> tables.stacks().state(run.stack()));
    journal.hide(session.workplace().inputs(saved, state).variables(), state);
    return saved;
  }

  private SavedPlan stored() {
    return session.plan().orElseThrow();
  }

  private PlanOptions options() {
    Upload.Options flags = session.workplace().options();
    return new PlanOptions(
        run.kind() == RunKind.DESTROY || flags.destroy(),
        run.request().repair(),
        addresses("replace", run.request().replace(), InstanceAddress::parse),
        addresses("targets", run.request().targets(), Target::parse),
        flags.refresh(),
        flags.skipDestroyHooks(),
        flags.refreshOnly(),
        flags.adoption());
  }

  private static <T> List<T> addresses(
      String field, List<String> texts, Function<String, T> parser) {
    try {
      return texts.stream().map(parser).toList();
    } catch (IllegalArgumentException | DiagnosticsException e) {
      throw new Refusal(
          "An address in \"%s\" cannot be used: %s".formatted(field, e.getMessage()), e);
    }
  }

  private boolean needsApproval(Plan plan) {
    Approval asked =
        requireNonNullElse(
            run.request().approval(),
            run.kind() == RunKind.APPLY ? Approval.DESTRUCTIVE : Approval.NEVER);
    return calls(asked, plan)
        || calls(session.workplace().site().minimumApproval().apply(run.stack()), plan);
  }

  private static boolean calls(Approval approval, Plan plan) {
    return switch (approval) {
      case NEVER -> false;
      case TAINTED -> plan.replacesTainted();
      case DESTRUCTIVE -> plan.counts().destroyed() > 0;
      case ALWAYS -> plan.hasChanges();
    };
  }

  private void askForApproval(Entry entry, Plan plan) {
    entry.tables().runs().setPhase(run.id(), Phase.AWAITING_APPROVAL);
    Counts counts = plan.counts();
    entry.announce(
        EventType.RUN_APPROVAL_REQUESTED,
        null,
        new Detail.ApprovalRequested(
            run.kind(),
            plan.digest(),
            counts.added(),
            counts.changed(),
            counts.destroyed(),
            PlanOutlines.changes(plan),
            entry.author().url()));
  }

  /** Writes down what the plan found out, which needs no provider and no step. */
  private void begin(Entry entry, SavedPlan saved) {
    entry.tables().runs().setPhase(run.id(), Phase.APPLYING);
    // A refresh applies no configuration, so later requests must not inherit this one.
    if (!saved.plan().options().refreshOnly()) {
      rememberBasis(entry, saved);
    }
    Findings.record(entry, saved.plan());
  }

  private void rememberBasis(Entry entry, SavedPlan saved) {
    if (entry.tables().stacks().lastApplied(run.stack()).map(PlanBasis::source).orElse(null)
            instanceof Source.Upload before
        && !before.equals(saved.basis().source())) {
      entry.tables().documents().removeChunks(before.upload());
    }
    entry.tables().stacks().saveLastApplied(run.stack(), saved.basis().withoutEphemerals());
  }
}
