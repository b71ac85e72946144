package dev.sutler.runtime.service;

import dev.sutler.runtime.document.RunRecord;

/**
 * The run that an order has made.
 *
 * @param run without its end, for a caller who lacks the role {@code read}
 * @param isNew false if the same order had made it before
 */
public record OrderedRun(RunRecord run, boolean isNew) {}
