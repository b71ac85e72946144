package dev.sutler.runtime.document;

/** An entry of a run's log, and the position from which to read those after it. */
public record LogLine(long position, LogEntry entry) {}
