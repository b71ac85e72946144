package dev.sutler.cli.operator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.cli.terminal.TextTable;
import dev.sutler.server.local.LocalService;
import dev.sutler.server.local.LocalStackStatus;
import dev.sutler.server.settings.ApiSettings;
import dev.sutler.server.settings.Settings;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler dev status}. */
@Command(description = "Starts nothing. A part that is stopped has the address it had, and no pid.")
public final class DevStatusCommand extends CliCommand {
  @Option(names = "-json", description = "Print a JSON object.")
  boolean json;

  @Override
  public int run(CommandContext context) {
    LocalStackStatus status = context.localStack().status();
    if (json) {
      JsonOutput.print(json(status, context), context.terminal());
    } else {
      context.terminal().line(table(status, context).toString());
    }
    return SUCCESS;
  }

  static TextTable table(LocalStackStatus status, CommandContext context) {
    Settings settings = status.settings();
    return new TextTable()
        .row(
            "Temporal", state(status, LocalService.TEMPORAL), settings.temporalAddress().orElse(""))
        .row("Temporal UI", "", settings.uiUrl().orElse(""))
        .row(
            "Kafka", state(status, LocalService.KAFKA), settings.kafkaBootstrapServers().orElse(""))
        .row("Worker", state(status, LocalService.WORKER), "")
        .row("API", "", apiUrl(status, context).orElse(""))
        .row("Logs", "", settings.home().logs().toString());
  }

  private static String state(LocalStackStatus status, LocalService part) {
    return status
        .process(part)
        .map(alive -> (alive.ready() ? "ready" : "starting") + ", pid " + alive.pid())
        .orElse("stopped");
  }

  private static ObjectNode json(LocalStackStatus status, CommandContext context) {
    Settings settings = status.settings();
    ObjectNode json = JsonOutput.object();
    json.set("temporal", server(status, LocalService.TEMPORAL, settings.temporalAddress()));
    json.putObject("ui").put("url", settings.uiUrl().orElse(null));
    json.set("kafka", server(status, LocalService.KAFKA, settings.kafkaBootstrapServers()));
    json.set("worker", withPid(JsonOutput.object(), status, LocalService.WORKER));
    json.putObject("api").put("url", apiUrl(status, context).orElse(null));
    return json;
  }

  /** The local worker reads the home's settings file too, which may give it a certificate. */
  private static Optional<String> apiUrl(LocalStackStatus status, CommandContext context) {
    String scheme =
        context.settings().variable(ApiSettings.CERTIFICATE).isPresent() ? "https://" : "http://";
    return status.settings().variable(ApiSettings.ADDRESS).map(address -> scheme + address);
  }

  private static ObjectNode server(
      LocalStackStatus status, LocalService part, Optional<String> address) {
    return withPid(JsonOutput.object().put("address", address.orElse(null)), status, part);
  }

  private static ObjectNode withPid(ObjectNode json, LocalStackStatus status, LocalService part) {
    return json.put("pid", status.process(part).map(LocalStackStatus.Alive::pid).orElse(null));
  }
}
