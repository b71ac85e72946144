package dev.sutler.runtime.run;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Heap;
import dev.sutler.runtime.access.PermitCheck;
import dev.sutler.runtime.document.FailedRun;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.runtime.document.PlannedReads;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.expiry.RunExpiry;
import dev.sutler.runtime.follow.Readers;
import dev.sutler.runtime.follow.RunReads;
import dev.sutler.runtime.session.ParallelismSlots;
import dev.sutler.runtime.session.RunEnvironment;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.DriftFindings;
import dev.sutler.runtime.table.OutputMasks;
import dev.sutler.runtime.table.Runs;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.runtime.transaction.StackTransaction;
import dev.sutler.runtime.unattended.UnattendedRun;
import dev.sutler.runtime.unattended.WorkspaceTerms;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.RunCause;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunOptions;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.ChangeCounts;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlanOptions;
import dev.sutler.terraform.planner.Planner;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.state.State;
import dev.sutler.workflows.api.BatchOutline;
import dev.sutler.workflows.api.BatchRef;
import dev.sutler.workflows.api.PlanOutline;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Makes a run's plan, and takes it as far as its approval. */
public final class RunPlanner {
  private static final int LARGEST_PRIOR_KEPT = 1000;

  private final RunSession session;
  private final FencedRunWriter writer;
  private final RunRecord run;

  public RunPlanner(RunSession session) {
    this.session = session;
    this.writer = session.writer();
    this.run = session.run();
  }

  /** The outline of the run's plan, which is made and stored unless it has been. */
  public PlanOutline plan() {
    SavedPlan saved = session.plan().orElseGet(this::planAfresh);
    boolean waits = run.kind() != RunKind.PLAN && writer.phase() != Phase.APPLYING;
    ParallelismSlots slots = session.slots();
    PlanOutline outline =
        PlanOutlines.of(saved.plan(), saved.digest(), waits, slots.size(), slots.replacements());
    if (!waits) {
      return outline;
    }
    OutputMasks masks = writer.read(tables -> tables.states().outputMasks(run.workspaceId()));
    // Masked before it is cut, as half a secret would not be found.
    String text = writer.masker().safe(new PlanViews(saved, masks).maskedText());
    return outline.withText(PlanOutlines.startOf(text));
  }

  /** The stages of one batch, which the plan's outline leaves out. */
  public BatchOutline outlineOf(BatchRef batch) {
    return PlanOutlines.ofBatch(
        session.requirePlan().plan(), session.rollouts(), batch, session.slots().replacements());
  }

  /** Announces that the plan waits for an answer, unless that has been announced. */
  public void askForApproval() {
    SavedPlan saved = session.requirePlan();
    writer.write(
        transaction -> {
          if (transaction.tables().runs().get(run.id()).phase() == Phase.PLANNING) {
            askForApproval(transaction, saved);
          }
        });
  }

  /** Records the answer, and if it is yes lets the changes begin, unless the plan is stale. */
  public void decide(boolean approved, Decision decision) {
    if (writer.phase() != Phase.AWAITING_APPROVAL) {
      return;
    }
    Optional<SavedPlan> toApply = approved ? Optional.of(session.requirePlan()) : Optional.empty();
    toApply.ifPresent(this::checkAgain);
    writer.write(
        transaction -> {
          Runs runs = transaction.tables().runs();
          RunRecord now = runs.get(run.id());
          if (now.decision() != null || now.phase() != Phase.AWAITING_APPROVAL) {
            return;
          }
          boolean verified =
              new PermitCheck(transaction.tables()).beforeRecording(now, approved, decision);
          runs.setDecision(run.id(), decision, verified);
          toApply.ifPresent(saved -> begin(transaction, saved));
        });
  }

  private SavedPlan planAfresh() {
    // The workflow that asks may be anybody's.
    if (run.kind() == RunKind.DRIFT) {
      throw new NonRetryableException(
          "The run " + run.id() + " is a drift check, and has no plan.");
    }
    SavedPlan saved =
        session
            .runEnvironment()
            .upload()
            .map(Upload::savedPlan)
            .map(this::stillTrue)
            .orElseGet(this::make);
    Plan plan = saved.plan();
    String digest = saved.digest();
    Optional<PlannedReads> reads =
        RunReads.analyse(run, saved, () -> session.runEnvironment().variables(saved.basis()));
    writer.write(
        transaction -> {
          session.refuseIfStopping();
          new RunExpiry(transaction.tables(), run.workspaceId()).afterPlanning(run, saved.basis());
          new RunReads(transaction, run).afterPlanning(saved, reads);
          transaction.tables().documents().put(run.id(), Documents.PLAN, saved);
          transaction.tables().runs().setPlanDigest(run.id(), digest);
          transaction.log(LogEntry.Kind.PLAN, null, digest);
          warnOfParallelism(transaction);
          if (!asksAboutReaders(transaction, plan)
              && !needsApproval(plan)
              && run.kind() != RunKind.PLAN) {
            begin(transaction, saved);
          }
        });
    session.planned(saved);
    return saved;
  }

  /** Only a request that says "never" has given its answer beforehand. An expiry has not. */
  private boolean asksAboutReaders(StackTransaction transaction, Plan plan) {
    Readers readers = Readers.affectedBy(transaction.tables(), run.workspaceId(), plan);
    if (readers.isEmpty()) {
      return false;
    }
    // A saved plan may be older than a reader.
    if (!plan.warnings().contains(readers.warning())) {
      transaction.log(LogEntry.Kind.WARNING, null, readers.warning());
    }
    if (run.startedBy() != null && run.startedBy().kind() == RunCause.Kind.EXPIRY) {
      transaction.tables().documents().put(run.id(), Documents.AWAITS_READERS, true);
    }
    return run.request().options().approval() != Approval.NEVER;
  }

  private Plan namingReaders(Plan plan) {
    Readers readers = writer.read(tables -> Readers.affectedBy(tables, run.workspaceId(), plan));
    return readers.isEmpty() ? plan : plan.withWarning(readers.warning());
  }

  private void warnOfParallelism(StackTransaction transaction) {
    Integer asked = session.runEnvironment().options().parallelism();
    if (asked != null && asked > RunOptions.MOST_PARALLELISM) {
      transaction.log(
          LogEntry.Kind.WARNING,
          null,
          "Warning: A run works on at most %d instances at once, not on %d."
              .formatted(RunOptions.MOST_PARALLELISM, asked));
    }
  }

  private SavedPlan make() {
    record Snapshot(
        State state, long serial, Optional<PlanBasis> last, Map<String, String> drift) {}
    WorkspaceId workspace = run.workspaceId();
    Snapshot before =
        writer.read(
            tables -> {
              new PermitCheck(tables).beforePlanning(run);
              return new Snapshot(
                  tables.states().state(workspace),
                  tables.states().serial(workspace),
                  tables.states().lastApplied(workspace),
                  new DriftFindings(tables.sql(), workspace).reasons());
            });
    RunEnvironment runEnvironment = session.runEnvironment();
    Optional<Repair> repair = Repair.of(session, before.last());
    PlanBasis basis =
        repair.map(Repair::basis).orElseGet(() -> runEnvironment.basis(before.last()));
    Optional<FailedRun> failed = repair.map(Repair::failed);
    PlanOptions options =
        failed
            .map(one -> one.options(runEnvironment.options().skipDestroyHooks()))
            .orElseGet(this::options);
    if (!options.destroy()) {
      refuseLargeVariables(basis.variables());
    }
    runEnvironment.prepare(basis);
    runEnvironment.revision(basis).ifPresent(this::recordRevision);
    Instant now = failed.map(FailedRun::plannedAt).orElseGet(Instant::now);
    RunInputs inputs =
        runEnvironment.inputs(basis, now, before.state(), failed.map(FailedRun::pins).orElse(null));
    writer.hide(inputs.variables(), before.state());
    if (inputs.configuration().isEmpty() && !options.destroy()) {
      throw new NonRetryableException(
          "The configuration has no .tf file. To remove all that the stack holds, destroy it.");
    }
    Plan plan = namingReaders(Planner.plan(inputs, before.state(), before.drift(), options));
    StepChecks steps = new StepChecks(session, inputs, plan, before.state());
    steps.compareWithCaller();
    return new SavedPlan(
        workspace.stack(),
        workspace.name(),
        before.serial(),
        now,
        basis,
        keepsPrior(plan) ? plan : plan.withoutPrior(),
        runEnvironment.providers().pins(),
        steps.fingerprints());
  }

  /** Applying needs no prior state, and a large one would double the memory that the run holds. */
  private boolean keepsPrior(Plan plan) {
    return run.kind() == RunKind.PLAN
        || needsApproval(plan)
        || plan.prior().instances().size() <= LARGEST_PRIOR_KEPT;
  }

  /** At once, so that a run whose plan fails has it too. */
  private void recordRevision(String revision) {
    writer.write(
        transaction ->
            transaction.tables().documents().put(run.id(), Revisions.OF_OPEN_RUN, revision));
  }

  /** Before they are parsed, which takes many times their size. */
  private static void refuseLargeVariables(List<VariableInput> variables) {
    long size =
        variables.stream()
            .mapToLong(input -> input instanceof VariableInput.File file ? file.text().length() : 0)
            .sum();
    if (size > Heap.configurationSize()) {
      throw new NonRetryableException(
          "The variable files pass the limit of %d MiB in all. Read large content with file(), or %s."
              .formatted(Heap.configurationSize() >> 20, Heap.REMEDY));
    }
  }

  private SavedPlan stillTrue(SavedPlan saved) {
    if (!saved.workspaceId().equals(run.workspaceId())) {
      throw new NonRetryableException(
          "The saved plan is for the stack %s, not for %s."
              .formatted(saved.workspaceId(), run.workspaceId()));
    }
    if (writer.read(tables -> tables.states().serial(run.workspaceId())) != saved.serial()) {
      throw new NonRetryableException(
          "The saved plan is stale: the state has changed since it was made. Plan again.");
    }
    PlanBasis today = session.runEnvironment().basis(Optional.empty());
    PlanBasis basis = saved.basis().from(today.source(), today.origin()).plus(today.variables());
    session.runEnvironment().prepare(basis);
    SavedPlan here = saved.with(basis);
    checkAgain(here).compareWithCaller();
    return here;
  }

  /**
   * For a plan that was made elsewhere, or has waited: hides its secrets, and refuses it if stale.
   */
  private StepChecks checkAgain(SavedPlan saved) {
    State state = writer.state();
    RunInputs inputs = session.runEnvironment().inputs(saved, state);
    writer.hide(inputs.variables(), state);
    StepChecks steps = new StepChecks(session, inputs, saved.plan(), state);
    Optional.ofNullable(saved.steps()).ifPresent(steps::refuseIfChangedSince);
    return steps;
  }

  private PlanOptions options() {
    RunOptions asked = session.runEnvironment().options();
    return new PlanOptions(
        asked.destroys(run.kind()),
        asked.repair(),
        addresses("replace", asked.replace(), InstanceAddress::parse),
        addresses("targets", asked.targets(), Target::parse),
        asked.refresh(),
        asked.skipDestroyHooks(),
        asked.refreshOnly(),
        session.runEnvironment().upload().map(upload -> upload.options().adoption()).orElse(null),
        null);
  }

  /** Reads the addresses in a request's field, or throws {@link NonRetryableException}. */
  public static <T> List<T> addresses(
      String field, List<String> texts, Function<String, T> parser) {
    try {
      return texts.stream().map(parser).toList();
    } catch (IllegalArgumentException | DiagnosticsException e) {
      throw new NonRetryableException(
          "An address in \"%s\" cannot be used: %s".formatted(field, e.getMessage()), e);
    }
  }

  private boolean needsApproval(Plan plan) {
    Approval asked =
        requireNonNullElse(
            run.request().options().approval(),
            run.kind() == RunKind.APPLY ? Approval.DESTRUCTIVE : Approval.NEVER);
    return requires(asked, plan)
        || requires(
            session.runEnvironment().worker().minimumApproval().apply(run.workspaceId().stack()),
            plan);
  }

  private static boolean requires(Approval approval, Plan plan) {
    return switch (approval) {
      case NEVER -> false;
      case TAINTED -> plan.replacesTainted();
      case DESTRUCTIVE -> plan.counts().destroyed() > 0;
      case ALWAYS -> plan.hasChanges();
    };
  }

  private void askForApproval(StackTransaction transaction, SavedPlan saved) {
    Plan plan = saved.plan();
    transaction.tables().runs().setPhase(run.id(), Phase.AWAITING_APPROVAL);
    ChangeCounts counts = plan.counts();
    transaction.announce(
        EventType.RUN_APPROVAL_REQUESTED,
        null,
        new Detail.ApprovalRequested(
            run.kind(),
            saved.digest(),
            counts.added(),
            counts.changed(),
            counts.destroyed(),
            PlanOutlines.changes(plan),
            transaction.author().url(),
            Revisions.of(transaction.tables(), run).orElse(null),
            null,
            Readers.affectedBy(transaction.tables(), run.workspaceId(), plan).keys()));
  }

  /** Writes down what the plan found out, which needs no provider and no step. */
  private void begin(StackTransaction transaction, SavedPlan saved) {
    UnattendedRun.of(transaction.tables(), run).ifPresent(UnattendedRun::requireWanted);
    transaction.tables().runs().setPhase(run.id(), Phase.APPLYING);
    new RunReads(transaction, run).begin(saved.plan());
    // A refresh applies no configuration, so later requests must not inherit this one.
    if (!saved.plan().options().refreshOnly()) {
      rememberBasis(transaction, saved);
    }
    StateOnlyChanges.record(transaction, saved.plan());
  }

  private void rememberBasis(StackTransaction transaction, SavedPlan saved) {
    Optional<PlanBasis> last = transaction.tables().states().lastApplied(run.workspaceId());
    PlanBasis basis =
        last.filter(any -> saved.plan().options().remainder() != null)
            .map(before -> Repair.inherited(before, saved.basis()))
            .orElse(saved.basis());
    if (last.map(PlanBasis::source).orElse(null) instanceof Source.Upload before
        && !before.equals(basis.source())) {
      transaction.tables().documents().removeChunks(before.upload());
    }
    new WorkspaceTerms(transaction.tables(), run.workspaceId())
        .begin(
            run,
            session.runEnvironment().upload(),
            saved.plan().options(),
            basis.withoutEphemerals());
  }
}
