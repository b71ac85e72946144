package dev.sutler.cli.state;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.cli.command.LimitFlag;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.cli.terminal.TextTable;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.StateVersion;
import dev.sutler.schemas.WorkspaceId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler state history}. */
@Command(description = "The newest comes first. `sutler state rollback` takes any of the serials.")
public final class StateHistoryCommand extends CliCommand {
  private static final int PAGE_SIZE = 100;

  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Option(names = "-json", order = 1, description = "Print a JSON array.")
  boolean json;

  @Mixin final LimitFlag limitFlag = new LimitFlag();

  @Override
  public int run(CommandContext context) {
    int limit = limitFlag.most();
    WorkspaceId chosen = workspace.forReading(context);
    List<StateVersion> versions = newest(context.states(), chosen, limit);
    if (json) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      versions.forEach(version -> list.add(json(version)));
      JsonOutput.print(list, context.terminal());
    } else if (versions.isEmpty()) {
      context.terminal().line("The state has no history yet.");
    } else {
      context.terminal().line(table(versions).toString());
    }
    return SUCCESS;
  }

  private static List<StateVersion> newest(StateService states, WorkspaceId chosen, int limit) {
    List<StateVersion> versions = new ArrayList<>();
    String after = null;
    do {
      Page<StateVersion> page =
          states.history(chosen, after, Math.min(PAGE_SIZE, limit - versions.size()));
      versions.addAll(page.items());
      after = page.next();
    } while (after != null && versions.size() < limit);
    return versions;
  }

  private static ObjectNode json(StateVersion version) {
    return JsonOutput.object()
        .put("serial", version.serial())
        .put("time", version.time().toString())
        .put("cause", version.cause())
        .put("instances", version.instances())
        .put("actor", version.actor())
        .put("runId", version.runId());
  }

  private static TextTable table(List<StateVersion> versions) {
    TextTable table = new TextTable().row("SERIAL", "TIME", "CAUSE", "INSTANCES", "ACTOR", "RUN");
    for (StateVersion version : versions) {
      table.row(
          String.valueOf(version.serial()),
          version.time().truncatedTo(ChronoUnit.SECONDS).toString(),
          version.cause(),
          String.valueOf(version.instances()),
          requireNonNullElse(version.actor(), ""),
          requireNonNullElse(version.runId(), ""));
    }
    return table;
  }
}
