package dev.sutler.terraform.state;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where an instance stands in its life. */
public enum InstanceStatus {
  /** Written down; the provider has not answered yet. */
  CREATING,
  /** Made; its steps are running. */
  PROVISIONING,
  READY,
  TAINTED,
  /** A create was cut short, and nobody knows whether the object exists. */
  UNCONFIRMED,
  DESTROYING;

  /** Whether a run that finds an instance left like this must replace or repair it. */
  public boolean countsAsTainted() {
    return this == CREATING || this == PROVISIONING || this == TAINTED;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
