package dev.sutler.activities.render;

import dev.sutler.activities.plan.Change;
import dev.sutler.activities.plan.ChangeAction;
import dev.sutler.activities.plan.Counts;
import dev.sutler.activities.plan.Drift;
import dev.sutler.activities.plan.OutputChange;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.PlanSecrets;
import dev.sutler.activities.plan.PlannedStep;
import dev.sutler.activities.plan.Reason;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A plan for people to read. Sensitive values are hidden, also where a provider has echoed them.
 */
public final class PlanText {
  private static final int BLOCK_COLUMN = 4;
  private static final int ATTRIBUTE_COLUMN = BLOCK_COLUMN + ValueDiff.INDENT;

  private final Page page;
  private final Plan plan;
  private final PlanSecrets secrets;

  private PlanText(Plan plan, boolean colour) {
    this.page = new Page(colour);
    this.plan = plan;
    this.secrets = new PlanSecrets(plan);
  }

  /** The changes, their counts and the plan's warnings. Ends with a newline. */
  public static String render(Plan plan, boolean colour) {
    PlanText text = new PlanText(plan, colour);
    text.write();
    return text.page.toString();
  }

  private void write() {
    plan.warnings().forEach(warning -> page.line(warning.stripTrailing() + "\n"));
    drift();
    if (!plan.hasChanges()) {
      String why =
          plan.options().destroy()
              ? "There is nothing to destroy."
              : "What exists matches the configuration.";
      page.line(page.bold("No changes.") + " " + why);
      return;
    }
    if (plan.options().refreshOnly()) {
      page.line(
          "This plan only refreshes: applying it records what was found, and changes no object.");
      outputs(plan.outputChanges());
      return;
    }
    List<Change> shown = plan.notableChanges();
    if (!shown.isEmpty()) {
      page.line("Sutler will do the following:\n");
      shown.forEach(this::change);
    }
    long imports = shown.stream().filter(change -> change.importKey() != null).count();
    Counts counts = plan.counts();
    page.line(
        page.bold("Plan:")
            + (imports == 0 ? "" : " " + imports + " to import,")
            + " %d to add, %d to change, %d to destroy."
                .formatted(counts.added(), counts.changed(), counts.destroyed()));
    outputs(plan.outputChanges());
  }

  /** Updates that nothing in the plan depends on would only be noise. */
  private void drift() {
    Predicate<Drift> inFull = drift -> drift.relevant() || plan.options().refreshOnly();
    List<Drift> shown =
        plan.drift().stream()
            .filter(inFull.or(drift -> drift.change().action().deletes()))
            .toList();
    if (!shown.isEmpty()) {
      page.line(page.bold("Objects have changed outside of Sutler:") + "\n");
    }
    for (Drift drift : shown) {
      Change change = drift.change();
      String what = change.action().deletes() ? " has been deleted" : " has changed";
      page.line(page.bold("  # " + change.address()) + what);
      if (inFull.test(drift)) {
        body(change);
        page.line(BLOCK_COLUMN, Symbol.KEEP, "}");
      }
      page.line("");
    }
  }

  private void body(Change change) {
    InstanceAddress address = change.address();
    String keyword = address.mode().keyword();
    page.line(
        "%s %s \"%s\" \"%s\" {"
            .formatted(margin(change.action()), keyword, address.type(), address.name()));
    Value before = secrets.before(change);
    Value after = change.action() == ChangeAction.FORGET ? before : secrets.after(change);
    new BlockDiff(page, change.importKey() != null)
        .body(
            ATTRIBUTE_COLUMN,
            plan.layoutOf(address.block()),
            before,
            after,
            Forcing.of(change.replacePaths()));
  }

  private void change(Change change) {
    String deposed =
        change.deposedKey() == null ? "" : " (deposed object " + change.deposedKey() + ")";
    InstanceAddress subject = onlyMoves(change) ? change.previousAddress() : change.address();
    page.line(page.bold("  # " + subject + deposed) + " " + headline(change));
    notes(change).forEach(note -> page.line("  # (" + Page.printable(note) + ")"));
    body(change);
    if (change.action() == ChangeAction.CREATE_THEN_DELETE) {
      steps("Steps", change.steps());
      hooks(change);
    } else {
      hooks(change);
      steps("Steps", change.steps());
    }
    page.line(BLOCK_COLUMN, Symbol.KEEP, "}\n");
  }

  private static boolean onlyMoves(Change change) {
    return change.action() == ChangeAction.NO_OP && change.previousAddress() != null;
  }

  private static String headline(Change change) {
    return switch (change.action()) {
      case NO_OP -> onlyMoves(change) ? "has moved to " + change.address() : "will be imported";
      case CREATE -> "will be created";
      case READ -> "will be read during apply";
      case DELETE -> "will be destroyed";
      case FORGET -> "will be forgotten, but not destroyed";
      case UPDATE ->
          change.reason() == Reason.REPAIR
              ? "is tainted, and will be repaired"
              : "will be updated in-place";
      case DELETE_THEN_CREATE, CREATE_THEN_DELETE ->
          switch (change.reason()) {
            case TAINTED -> "is tainted, so it must be replaced";
            case TRIGGERED -> "will be replaced due to changes in replace_triggered_by";
            case REQUESTED -> "will be replaced, as requested";
            default -> "must be replaced";
          };
    };
  }

  private static List<String> notes(Change change) {
    List<String> notes = new ArrayList<>();
    if (change.importKey() != null && change.action() != ChangeAction.NO_OP) {
      notes.add("imported from " + Rendering.inline(change.importKey()));
    }
    if (change.importKey() != null && change.action().replaces()) {
      notes.add("the object that is imported will be destroyed");
    }
    if (change.action() == ChangeAction.FORGET) {
      notes.add("because a removed block says destroy = false");
      return notes;
    }
    if (change.previousAddress() != null && !onlyMoves(change)) {
      notes.add("moved from " + change.previousAddress());
    }
    if (change.taint() != null) {
      notes.add("tainted because " + change.taint());
    }
    switch (change.reason()) {
      case TAINTED -> {
        if (change.replacePaths().isEmpty() && !change.before().isNull()) {
          notes.add("to keep it and go on with its steps, apply with -repair");
        }
      }
      case ARGUMENTS_UNKNOWN -> notes.add("its arguments are not known yet");
      case DEPENDENCY_PENDING -> notes.add("it depends on something that will change");
      case BLOCK_REMOVED ->
          notes.add("because " + change.address().block() + " is not in the configuration");
      case MODULE_REMOVED ->
          notes.add("because " + change.address().module() + " is not in the configuration");
      case INDEX_OUT_OF_RANGE ->
          notes.add("because count no longer reaches " + change.address().key());
      case KEY_REMOVED -> notes.add("because for_each no longer has " + change.address().key());
      case WRONG_REPETITION ->
          notes.add("because the block's use of count or for_each has changed");
      default -> {}
    }
    return notes;
  }

  private String margin(ChangeAction action) {
    return switch (action) {
      case NO_OP -> "   ";
      case FORGET -> "  .";
      case READ -> " <=";
      case CREATE -> "  " + page.sign(Symbol.ADD);
      case UPDATE -> "  " + page.sign(Symbol.CHANGE);
      case DELETE -> "  " + page.sign(Symbol.REMOVE);
      case DELETE_THEN_CREATE -> page.sign(Symbol.REMOVE) + "/" + page.sign(Symbol.ADD);
      case CREATE_THEN_DELETE -> page.sign(Symbol.ADD) + "/" + page.sign(Symbol.REMOVE);
    };
  }

  private void hooks(Change change) {
    steps(
        change.hooksStored() ? "Destroy hooks, as stored with the instance" : "Destroy hooks",
        change.hooks());
  }

  private void steps(String title, List<PlannedStep> steps) {
    if (steps.isEmpty()) {
      return;
    }
    page.line("");
    page.line(ATTRIBUTE_COLUMN, Symbol.KEEP, "# " + title + ":");
    for (PlannedStep step : steps) {
      String label = step.label().isEmpty() ? "" : ": " + Page.printable(step.label());
      String attempts = step.attempts() > 1 ? " (up to " + step.attempts() + " attempts)" : "";
      page.line(
          ATTRIBUTE_COLUMN,
          Symbol.KEEP,
          "#   " + step.number() + ". " + step.provisioner() + label + attempts);
    }
  }

  private void outputs(List<OutputChange> changes) {
    Map<String, Value> before = new HashMap<>();
    Map<String, Value> after = new HashMap<>();
    for (OutputChange change : changes) {
      if (change.action() != ChangeAction.NO_OP) {
        Optional.ofNullable(change.before())
            .ifPresent(output -> before.put(change.name(), secrets.hide(StateText.shown(output))));
        Optional.ofNullable(change.after())
            .ifPresent(output -> after.put(change.name(), secrets.hide(StateText.shown(output))));
      }
    }
    if (!before.isEmpty() || !after.isEmpty()) {
      page.line("\nChanges to Outputs:");
      new ValueDiff(page).attributes(BLOCK_COLUMN, before, after, Forcing.NONE, true);
    }
  }
}
