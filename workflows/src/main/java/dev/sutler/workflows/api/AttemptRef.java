package dev.sutler.workflows.api;

/** One attempt of one step, each counted from 1. */
public record AttemptRef(OperationRef operation, int step, int attempt) {}
