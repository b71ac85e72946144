package dev.sutler.runtime.document;

import org.jspecify.annotations.Nullable;

/**
 * Whose a run id is, from its first upload or permit until its run is queued.
 *
 * @param token null for whoever has the store's key
 */
public record RunIdClaim(@Nullable TokenIdentity token) {}
