package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a token may do to its stacks. Only {@link #ADMIN} includes others. */
public enum Role {
  /** See the catalog, stacks, runs, logs and plans, with sensitive values masked. */
  READ,
  /** Start and cancel runs. */
  RUN,
  /** Approve and reject plans. */
  APPROVE,
  /** See the sensitive values of outputs and plans. */
  SECRETS,
  /** All of these, and raw state, state edits, uploading a configuration, and tokens. */
  ADMIN;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
