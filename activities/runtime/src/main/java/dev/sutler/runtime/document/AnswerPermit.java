package dev.sutler.runtime.document;

import org.jspecify.annotations.Nullable;

/**
 * Shows that an answer which arrives through Temporal under a token's name is that token's.
 *
 * @param planDigest the plan or the batch that it answers
 */
public record AnswerPermit(
    TokenIdentity token, @Nullable String reason, @Nullable String planDigest) {}
