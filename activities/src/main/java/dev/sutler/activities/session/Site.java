package dev.sutler.activities.session;

import dev.sutler.activities.journal.HistoryLinks;
import dev.sutler.activities.sandbox.Sandboxes;
import dev.sutler.activities.source.SecretsFolder;
import dev.sutler.activities.source.Sources;
import java.nio.file.Path;
import java.util.Map;

/**
 * What a worker offers to its runs.
 *
 * @param taskQueue where the work of the runs that begin here goes
 * @param workFolder holds the stacks' own folders
 * @param attemptsFolder holds the claims, output and exit statuses of local commands
 * @param environment what local commands get, unless the command line lends the user's own
 */
public record Site(
    String taskQueue,
    Sources sources,
    SecretsFolder secrets,
    Path workFolder,
    Path attemptsFolder,
    Sandboxes sandboxes,
    Map<String, String> environment,
    HistoryLinks links) {

  public Site {
    environment = Map.copyOf(environment);
  }

  @Override
  public String toString() {
    return "site of " + taskQueue;
  }
}
