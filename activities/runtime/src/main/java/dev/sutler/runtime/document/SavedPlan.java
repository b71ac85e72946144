package dev.sutler.runtime.document;

import dev.sutler.schemas.WorkspaceId;
import dev.sutler.schemas.WorkspaceName;
import dev.sutler.terraform.plan.Plan;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plan with all that is needed to apply it.
 *
 * @param serial the serial of the state that it was made from
 * @param pins the providers that it was made with, as the text of a lock file
 * @param steps what its steps were to run and send; a plan of 0.1.0 does not say
 */
public record SavedPlan(
    String stack,
    String workspace,
    long serial,
    Instant madeAt,
    PlanBasis basis,
    Plan plan,
    String pins,
    @Nullable StepFingerprints steps) {
  /** What a plan file begins with. */
  public static final String FILE_MAGIC = "sutler plan\n";

  public SavedPlan {
    workspace = Objects.requireNonNullElse(workspace, WorkspaceName.DEFAULT);
  }

  /** The stack and the workspace together. */
  public WorkspaceId workspaceId() {
    return new WorkspaceId(stack, workspace);
  }

  /** What an approval names. It may be published. */
  public String digest() {
    return steps == null ? plan.digest() : steps.digest();
  }

  public SavedPlan with(PlanBasis other) {
    return new SavedPlan(stack, workspace, serial, madeAt, other, plan, pins, steps);
  }
}
