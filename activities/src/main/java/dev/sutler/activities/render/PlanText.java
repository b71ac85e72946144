package dev.sutler.activities.render;

import dev.sutler.activities.plan.Change;
import dev.sutler.activities.plan.ChangeAction;
import dev.sutler.activities.plan.Counts;
import dev.sutler.activities.plan.OutputChange;
import dev.sutler.activities.plan.Plan;
import dev.sutler.activities.plan.PlannedStep;
import dev.sutler.activities.plan.Reason;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.Secrets;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A plan for people to read. Sensitive values are hidden, also where a provider has echoed them.
 */
public final class PlanText {
  private static final int BLOCK_COLUMN = 4;
  private static final int ATTRIBUTE_COLUMN = BLOCK_COLUMN + ValueDiff.INDENT;

  private final Page page;

  private PlanText(boolean colour) {
    this.page = new Page(colour);
  }

  /** The changes, their counts and the plan's warnings. Ends with a newline. */
  public static String render(Plan plan, boolean colour) {
    PlanText text = new PlanText(colour);
    text.write(plan);
    return text.page.toString();
  }

  private void write(Plan plan) {
    plan.warnings().forEach(warning -> page.line(warning.stripTrailing() + "\n"));
    for (Instance gone : plan.vanished()) {
      page.line(page.bold("  # " + gone.address()) + " no longer exists\n");
    }
    if (!plan.hasChanges()) {
      String why =
          plan.options().destroy()
              ? "There is nothing to destroy."
              : "What exists matches the configuration.";
      page.line(page.bold("No changes.") + " " + why);
      return;
    }
    List<Change> shown =
        plan.changes().stream()
            .filter(
                change -> change.action() != ChangeAction.NO_OP || change.previousAddress() != null)
            .toList();
    if (!shown.isEmpty()) {
      page.line("Sutler will do the following:\n");
      shown.forEach(this::change);
    }
    Counts counts = plan.counts();
    page.line(
        page.bold("Plan:")
            + " %d to add, %d to change, %d to destroy."
                .formatted(counts.added(), counts.changed(), counts.destroyed()));
    outputs(plan.outputChanges());
  }

  private void change(Change change) {
    String deposed =
        change.deposedKey() == null ? "" : " (deposed object " + change.deposedKey() + ")";
    page.line(page.bold("  # " + change.address() + deposed) + " " + headline(change));
    notes(change).forEach(note -> page.line("  # (" + Page.printable(note) + ")"));
    page.line(
        "%s %s \"%s\" \"%s\" {"
            .formatted(
                margin(change.action()),
                change.address().mode().keyword(),
                change.address().type(),
                change.address().name()));
    Set<String> forcing = new HashSet<>();
    for (ValuePath path : change.replacePaths()) {
      if (path.steps().get(0) instanceof ValuePath.Attribute attribute) {
        forcing.add(attribute.name());
      }
    }
    new ValueDiff(page)
        .resource(
            ATTRIBUTE_COLUMN,
            Secrets.markEchoes(change.before(), change.after()),
            Secrets.markEchoes(change.after(), change.before()),
            forcing);
    if (change.action() == ChangeAction.CREATE_THEN_DELETE) {
      steps("Steps", change.steps());
      hooks(change);
    } else {
      hooks(change);
      steps("Steps", change.steps());
    }
    page.line(BLOCK_COLUMN, Symbol.KEEP, "}\n");
  }

  private static String headline(Change change) {
    return switch (change.action()) {
      case NO_OP -> "stays as it is";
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
            case REQUESTED -> "will be replaced, as requested";
            default -> "must be replaced";
          };
    };
  }

  private static List<String> notes(Change change) {
    List<String> notes = new ArrayList<>();
    if (change.previousAddress() != null) {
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
            .ifPresent(output -> before.put(change.name(), StateText.shown(output)));
        Optional.ofNullable(change.after())
            .ifPresent(output -> after.put(change.name(), StateText.shown(output)));
      }
    }
    if (!before.isEmpty() || !after.isEmpty()) {
      page.line("\nChanges to Outputs:");
      new ValueDiff(page).entries(BLOCK_COLUMN, before, after, Set.of());
    }
  }
}
