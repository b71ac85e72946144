package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to the {@code status} query.
 *
 * @param added how many instances have been made so far; likewise {@code changed}, {@code
 *     destroyed}
 * @param failed how many instances have failed so far
 * @param waitingBehind the run just ahead in the queue, while this one is queued
 * @param planDigest names the plan, once there is one
 * @param rollouts those that have begun, if any has
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunProgress(
    Phase phase,
    int added,
    int changed,
    int destroyed,
    int failed,
    @Nullable String waitingBehind,
    @Nullable String planDigest,
    @Nullable List<RolloutProgress> rollouts) {}
