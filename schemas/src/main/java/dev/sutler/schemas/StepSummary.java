package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Which step of an instance is meant.
 *
 * @param number from 1, among the instance's steps or among its destroy hooks
 * @param label the start of its command or path as the source has it, with no evaluated value
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record StepSummary(int number, String provisioner, boolean hook, @Nullable String label) {}
