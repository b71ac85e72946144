package dev.sutler.workflows.api;

/** Consecutive operations of one {@link Stage}. */
public record InstanceBatch(String runId, String title, int first, int size, int parallelism) {}
