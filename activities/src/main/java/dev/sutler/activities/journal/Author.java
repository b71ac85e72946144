package dev.sutler.activities.journal;

import dev.sutler.activities.store.RunRecord;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf a stack is changed: a run, or a command that edits state.
 *
 * @param url the run's history in the Temporal UI
 */
public record Author(
    String stack,
    String runId,
    @Nullable String correlationId,
    @Nullable String actor,
    @Nullable String url) {

  public static Author of(RunRecord run, @Nullable String url) {
    return new Author(
        run.stack(), run.id(), run.request().correlationId(), run.request().actor(), url);
  }
}
