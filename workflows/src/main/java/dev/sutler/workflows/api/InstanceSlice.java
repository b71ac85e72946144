package dev.sutler.workflows.api;

/** Consecutive operations of one {@link Stage}. */
public record InstanceSlice(String runId, String title, int first, int size, int parallelism) {}
