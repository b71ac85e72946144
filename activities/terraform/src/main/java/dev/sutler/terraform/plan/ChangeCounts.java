package dev.sutler.terraform.plan;

import java.util.List;
import java.util.function.Predicate;

/** How many instances a plan adds, changes and destroys. A replacement counts twice. */
public record ChangeCounts(int added, int changed, int destroyed) {

  public static ChangeCounts of(List<Change> changes) {
    return new ChangeCounts(
        count(changes, ChangeAction::creates),
        count(changes, ChangeAction.UPDATE::equals),
        count(changes, ChangeAction::deletes));
  }

  private static int count(List<Change> changes, Predicate<ChangeAction> wanted) {
    return (int) changes.stream().map(Change::action).filter(wanted).count();
  }
}
