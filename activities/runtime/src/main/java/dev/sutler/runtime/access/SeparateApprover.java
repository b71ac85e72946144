package dev.sutler.runtime.access;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.document.RunAdmission;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.TokenIdentity;
import dev.sutler.runtime.table.Documents;
import dev.sutler.runtime.table.Tables;
import org.jspecify.annotations.Nullable;

/**
 * The rule that a run's requester does not approve it. Anybody can claim any name, so the approver
 * must be a token, and a token or the store's key must have stood behind the request. Each check
 * throws {@link NonRetryableException}.
 */
public record SeparateApprover(Tables tables) {

  /** Notes the rule on the run, where callers who do not know the worker's settings find it. */
  public void impose(RunRecord run) {
    tables.documents().put(run.id(), Documents.ADMISSION, admissionOf(run).withSeparateApprover());
  }

  /** Refuses a run that nobody could approve. */
  public void requireKnownRequester(RunRecord run) {
    if (!admissionOf(run).permitted() && !FolderStacks.isFromFolder(run)) {
      throw new NonRetryableException(
          """
          The stack %s needs an approver other than the requester, and a request through Temporal or Kafka \
          does not prove who made it. Start the run with a token, or from the command line."""
              .formatted(run.workspaceId().stack()));
    }
  }

  /**
   * Refuses the approver, who is null if it has shown no token, unless the run has no such rule.
   */
  void check(RunRecord run, @Nullable TokenIdentity approver) {
    if (!run.separateApprover()) {
      return;
    }
    requireKnownRequester(run);
    if (approver == null) {
      throw refusal(run, "only a token proves who approves");
    }
    TokenIdentity requester = admissionOf(run).token();
    if (approver.name().equals(requester == null ? run.request().actor() : requester.name())) {
      throw refusal(run, approver.name() + " asked for this run");
    }
    if (requester != null && (requester.created(approver) || approver.created(requester))) {
      throw refusal(
          run,
          "one of the tokens %s and %s made the other"
              .formatted(requester.name(), approver.name()));
    }
  }

  private RunAdmission admissionOf(RunRecord run) {
    return tables.documents().find(run.id(), Documents.ADMISSION).orElse(RunAdmission.UNVERIFIED);
  }

  private static NonRetryableException refusal(RunRecord run, String why) {
    return new NonRetryableException(
        """
        The stack %s needs an approver other than the requester, and %s. The run %s goes on waiting: \
        somebody else must approve it, with a token of their own that has the role "approve"."""
            .formatted(run.workspaceId().stack(), why, run.id()));
  }
}
