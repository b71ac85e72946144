package dev.sutler.workflows.api;

import dev.sutler.schemas.RunResult;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, as the store keeps it for good.
 *
 * @param error why it did not complete
 */
public record RunEnd(RunResult result, @Nullable String error) {}
