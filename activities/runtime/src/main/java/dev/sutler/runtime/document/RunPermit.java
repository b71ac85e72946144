package dev.sutler.runtime.document;

import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The owner's consent to one request, under the run id for which it is stored.
 *
 * @param until when it lapses, unless the run has been queued
 * @param token the one that gave it; null if it was given with the store's key
 */
public record RunPermit(
    RunKind kind, RunRequest request, Instant until, @Nullable TokenIdentity token) {

  public boolean isFor(RunKind otherKind, RunRequest otherRequest) {
    return kind == otherKind && request.equals(otherRequest);
  }
}
