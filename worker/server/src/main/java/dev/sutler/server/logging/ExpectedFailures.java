package dev.sutler.server.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import io.temporal.failure.ApplicationFailure;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;

/**
 * Temporal warns of every failed activity and workflow, quoting it whole. A failed step or run is
 * no trouble of the worker's, and its output is in the events, so a short note takes that place.
 */
final class ExpectedFailures extends TurboFilter {
  private static final org.slf4j.Logger LOG = LoggerFactory.getLogger(ExpectedFailures.class);

  @Override
  public FilterReply decide(
      @Nullable Marker marker,
      Logger logger,
      Level level,
      @Nullable String format,
      Object @Nullable [] arguments,
      @Nullable Throwable thrown) {
    if (!Level.WARN.equals(level) || !logger.getName().startsWith("io.temporal.")) {
      return FilterReply.NEUTRAL;
    }
    Object cause =
        arguments == null || arguments.length == 0 ? thrown : arguments[arguments.length - 1];
    if (cause instanceof ApplicationFailure failure && failure.isNonRetryable()) {
      LOG.info("{}: the run's history has the details", failure.getType());
      return FilterReply.DENY;
    }
    return FilterReply.NEUTRAL;
  }
}
