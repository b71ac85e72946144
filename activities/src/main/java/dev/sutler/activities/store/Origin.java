package dev.sutler.activities.store;

import org.jspecify.annotations.Nullable;

/**
 * Where the files beside a configuration are.
 *
 * @param subfolder the configuration's folder within its source; empty if it is the source's top
 * @param commit the commit that a git source came to
 * @param userFolder the folder that the command line lent to the local stack
 */
public record Origin(String subfolder, @Nullable String commit, @Nullable String userFolder) {}
