package dev.sutler.worker.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.worker.local.Part;
import dev.sutler.worker.local.Status;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Table;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler dev status}. */
@Command(description = "Starts nothing. A part that is stopped has the address it had, and no pid.")
final class DevStatusCommand extends Action {
  @Option(names = "-json", description = "Print a JSON object.")
  boolean json;

  @Override
  int run(Context context) {
    Status status = context.localStack().status();
    if (json) {
      JsonOutput.print(json(status), context.terminal());
    } else {
      context.terminal().line(table(status).toString());
    }
    return SUCCESS;
  }

  static Table table(Status status) {
    Settings settings = status.settings();
    String noUi = status.inMemory() ? "none: Temporal runs in memory" : "";
    return new Table()
        .row("Temporal", state(status, Part.TEMPORAL), settings.temporalAddress().orElse(""))
        .row("Temporal UI", "", settings.uiUrl().orElse(noUi))
        .row("Kafka", state(status, Part.KAFKA), settings.kafkaBootstrapServers().orElse(""))
        .row("Worker", state(status, Part.WORKER), "")
        .row("Logs", "", settings.home().logs().toString());
  }

  private static String state(Status status, Part part) {
    return status
        .process(part)
        .map(alive -> (alive.ready() ? "ready" : "starting") + ", pid " + alive.pid())
        .orElse("stopped");
  }

  private static ObjectNode json(Status status) {
    Settings settings = status.settings();
    ObjectNode json = JsonOutput.object();
    json.set("temporal", server(status, Part.TEMPORAL, settings.temporalAddress()));
    json.putObject("ui").put("url", settings.uiUrl().orElse(null));
    json.set("kafka", server(status, Part.KAFKA, settings.kafkaBootstrapServers()));
    json.set("worker", withPid(JsonOutput.object(), status, Part.WORKER));
    return json;
  }

  private static ObjectNode server(Status status, Part part, Optional<String> address) {
    return withPid(JsonOutput.object().put("address", address.orElse(null)), status, part);
  }

  private static ObjectNode withPid(ObjectNode json, Status status, Part part) {
    return json.put("pid", status.process(part).map(Status.Alive::pid).orElse(null));
  }
}
