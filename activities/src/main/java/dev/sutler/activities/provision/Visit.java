package dev.sutler.activities.provision;

import dev.sutler.activities.step.Connection;
import org.jspecify.annotations.Nullable;

/**
 * One instance's stay, during one run, on one host or on the worker. It is a folder there, in which
 * attempts claim their ids. Only {@link Provisioners#reach} makes that folder, so a worker that
 * wakes from a long pause cannot start an attempt of a visit that has been left.
 *
 * @param id letters, digits and dashes
 * @param connection null for the worker itself
 * @param pinnedHostKey the key that this host showed before, which it must show again
 */
public record Visit(String id, @Nullable Connection connection, @Nullable String pinnedHostKey) {}
