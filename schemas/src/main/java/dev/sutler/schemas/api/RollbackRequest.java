package dev.sutler.schemas.api;

/** Names the state to go back to. */
public record RollbackRequest(long serial) {}
