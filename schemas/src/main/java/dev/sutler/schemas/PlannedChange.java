package dev.sutler.schemas;

import java.util.List;

/**
 * What a plan would do to one instance.
 *
 * @param actions as in Terraform's JSON, such as {@code ["delete", "create"]}
 */
public record PlannedChange(String address, List<String> actions) {
  public PlannedChange {
    actions = List.copyOf(actions);
  }
}
