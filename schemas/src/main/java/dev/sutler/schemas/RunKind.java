package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a run does to its stack. */
public enum RunKind {
  APPLY("Apply"),
  DESTROY("Destroy"),
  PLAN("Plan");

  private final String workflowType;

  RunKind(String workflowType) {
    this.workflowType = workflowType;
  }

  /** The name under which Temporal knows the workflow. */
  public String workflowType() {
    return workflowType;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
