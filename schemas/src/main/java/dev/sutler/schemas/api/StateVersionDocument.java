package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A state to which a workspace can be rolled back.
 *
 * @param cause what made it, such as {@code apply} or {@code state rm}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StateVersionDocument(
    long serial,
    Instant time,
    String cause,
    @Nullable String runId,
    @Nullable String actor,
    int instances) {}
