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
  /** It was ready and is kept, but steps that had to run again have not been done. */
  OUTDATED,
  TAINTED,
  /** A create was cut short, and nobody knows whether the object exists. */
  UNCONFIRMED,
  DESTROYING;

  /** Whether a run that finds an instance left like this must replace or repair it. */
  public boolean countsAsTainted() {
    return this == CREATING || this == PROVISIONING || this == TAINTED;
  }

  /** Whether its creation is behind it, and nothing has condemned it since. */
  public boolean isEstablished() {
    return this == READY || this == OUTDATED;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
