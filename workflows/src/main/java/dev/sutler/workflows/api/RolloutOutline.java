package dev.sutler.workflows.api;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a workflow needs of a rollout, which is the same however many batches it has.
 *
 * @param pause how long to wait between batches, if that is a duration
 * @param needsApproval whether each batch but the first waits for an answer
 */
public record RolloutOutline(
    String name, int batches, int maxFailures, @Nullable Duration pause, boolean needsApproval) {}
