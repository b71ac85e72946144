package dev.sutler.server.local;

/**
 * What is remembered of a service that was started.
 *
 * @param fingerprint for the worker, its build and the addresses that it was given
 */
record StartedProcess(ProcessId process, String fingerprint) {}
