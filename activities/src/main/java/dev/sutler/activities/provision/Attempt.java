package dev.sutler.activities.provision;

import dev.sutler.activities.step.Step;
import java.time.Instant;

/**
 * One try at a step, as stored before it starts.
 *
 * @param id unique within the visit; letters, digits and dashes
 * @param bootId the machine's boot id when the attempt was stored
 * @param startedAt when the step's timeout began to count
 */
public record Attempt(Visit visit, String id, Step step, String bootId, Instant startedAt) {}
