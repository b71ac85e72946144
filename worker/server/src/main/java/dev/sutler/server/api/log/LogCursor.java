package dev.sutler.server.api.log;

/** A place in the log of one run. The execution tells apart two runs that have had the same id. */
record LogCursor(String runId, String executionId, long position) {
  LogCursor at(long other) {
    return new LogCursor(runId, executionId, other);
  }
}
