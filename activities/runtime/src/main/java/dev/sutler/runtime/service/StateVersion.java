package dev.sutler.runtime.service;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A state to which a workspace can be rolled back.
 *
 * @param cause what made it, such as {@code apply} or {@code state rm}
 * @param instances how many managed instances it has
 */
public record StateVersion(
    long serial,
    Instant time,
    String cause,
    @Nullable String runId,
    @Nullable String actor,
    int instances) {}
