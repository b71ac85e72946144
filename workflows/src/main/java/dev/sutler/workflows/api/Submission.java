package dev.sutler.workflows.api;

import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;

/**
 * A run that asks for a place in its stack's queue.
 *
 * @param executionId Temporal's id of the workflow's first execution, which tells a repeated
 *     activity from a second workflow under the same id
 */
public record Submission(String runId, String executionId, RunKind kind, RunRequest request) {}
