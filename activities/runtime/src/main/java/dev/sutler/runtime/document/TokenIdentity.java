package dev.sutler.runtime.document;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The token that asked for something, as it was then.
 *
 * @param createdAt tells it from a later token of the same name
 */
public record TokenIdentity(
    String name, Instant createdAt, @Nullable String createdBy, boolean admin) {

  /** Only an admin makes tokens, so a namesake with other roles did not. */
  public boolean created(TokenIdentity other) {
    return admin && name.equals(other.createdBy);
  }
}
