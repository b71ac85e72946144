package dev.sutler.runtime.document;

import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import java.time.Instant;

/**
 * The owner's consent to one request, under the run id for which it is stored.
 *
 * @param until when it lapses, unless the run has been queued
 */
public record RunPermit(RunKind kind, RunRequest request, Instant until) {}
