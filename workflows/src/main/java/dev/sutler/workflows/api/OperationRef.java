package dev.sutler.workflows.api;

/** One operation of a run's plan. The address is there for whoever reads the history. */
public record OperationRef(String runId, int operation, String address) {}
