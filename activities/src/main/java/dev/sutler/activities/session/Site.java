package dev.sutler.activities.session;

import dev.sutler.activities.journal.HistoryLinks;
import dev.sutler.activities.source.SecretsFolder;
import dev.sutler.activities.source.SourcePolicy;
import dev.sutler.schemas.Approval;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/**
 * What a worker offers to its runs.
 *
 * @param workFolder holds the stacks' own folders
 * @param attemptsFolder holds the claims, output and exit statuses of local commands
 * @param disk names the disk that those two are on, and outlives a restart
 * @param environment what local commands get, unless the command line lends the user's own
 * @param minimumApproval for a stack's name, when its runs wait whatever they ask for
 */
public record Site(
    SourcePolicy sources,
    SecretsFolder secrets,
    Path workFolder,
    Path attemptsFolder,
    String disk,
    ProviderSupply providers,
    Map<String, String> environment,
    Function<String, Approval> minimumApproval,
    HistoryLinks links) {

  public Site {
    environment = Map.copyOf(environment);
  }

  @Override
  public String toString() {
    return "site on " + disk;
  }
}
