package dev.sutler.runtime.document;

import org.jspecify.annotations.Nullable;

/**
 * A stack's history as a state file tells it.
 *
 * @param serial grows with each change to state
 * @param pushedSerial that of the file that was last pushed, if any was
 */
public record Lineage(String id, long serial, @Nullable Long pushedSerial) {}
