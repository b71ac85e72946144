package dev.sutler.worker.local;

/**
 * What is remembered of a part that was started.
 *
 * @param variant how it was started: which kind of Temporal server, or which build and addresses
 *     the worker has
 */
record Started(ProcessId process, String variant) {}
