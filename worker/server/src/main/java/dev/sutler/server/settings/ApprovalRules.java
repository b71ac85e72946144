package dev.sutler.server.settings;

import dev.sutler.base.text.Wildcard;
import dev.sutler.schemas.Approval;
import java.util.Comparator;
import java.util.List;

/**
 * What a worker asks of a stack's runs, whatever their requests say.
 *
 * @param separateApprover patterns of the stacks whose requesters may not approve their own runs
 */
public record ApprovalRules(List<MinimumApproval> minimums, List<String> separateApprover) {

  /** The strictest that is set. Where none is, a requester could otherwise ask not to wait. */
  public Approval minimum(String stack) {
    return minimums.stream()
        .filter(minimum -> minimum.appliesTo(stack))
        .map(MinimumApproval::approval)
        .max(Comparator.naturalOrder())
        .orElse(needsSeparateApprover(stack) ? Approval.ALWAYS : Approval.NEVER);
  }

  public boolean needsSeparateApprover(String stack) {
    return separateApprover.stream().anyMatch(pattern -> Wildcard.matches(pattern, stack));
  }
}
