package dev.sutler.worker.cli;

import dev.sutler.schemas.Json;
import dev.sutler.subscribers.cmdb.AnsibleInventory;
import dev.sutler.subscribers.cmdb.Cmdb;
import dev.sutler.subscribers.cmdb.Item;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Table;
import dev.sutler.worker.terminal.Terminal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler inventory}. */
@Command(description = "Reads the CMDB at SUTLER_CMDB_URL, or else the local stack's.")
final class InventoryCommand extends Action {
  @Option(names = "-json", order = 1, description = "Print a JSON array, with the attributes.")
  boolean json;

  @Option(
      names = "-list",
      order = 2,
      description = "Print the ready hosts as an Ansible inventory.")
  boolean list;

  @Option(
      names = "-host",
      order = 3,
      paramLabel = "NAME",
      description = "Print one host's Ansible variables.")
  @Nullable String host;

  @Option(
      names = "-stack",
      order = 4,
      paramLabel = "NAME",
      description = "Only this stack. By default, all.")
  @Nullable String stack;

  @Override
  int run(Context context) {
    if (Stream.of(json, list, host != null).filter(given -> given).count() > 1) {
      throw new CommandException("Give only one of -json, --list and --host.");
    }
    List<Item> items =
        read(context).stream().filter(item -> stack == null || item.stack().equals(stack)).toList();
    Terminal terminal = context.terminal();
    if (json) {
      JsonOutput.print(Json.newMapper().valueToTree(items), terminal);
    } else if (list) {
      JsonOutput.print(new AnsibleInventory(items).list(), terminal);
    } else if (host != null) {
      JsonOutput.print(new AnsibleInventory(items).host(host), terminal);
    } else if (items.isEmpty()) {
      terminal.notice("The CMDB has no instances.");
    } else {
      terminal.line(table(items).toString());
    }
    return SUCCESS;
  }

  private static List<Item> read(Context context) {
    Settings settings = context.settings();
    SubscriberSettings own = new SubscriberSettings(settings, "cmdb");
    boolean local =
        !own.hasUrl() && !Servers.areShared(context) && settings.kafkaBootstrapServers().isEmpty();
    try (Cmdb cmdb = local ? LocalCmdb.caughtUp(context) : own.cmdb(context.folder())) {
      if (!cmdb.isPrepared()) {
        throw new CommandException(
            "The database holds no CMDB yet. `sutler subscribe cmdb` makes and fills one.");
      }
      return cmdb.items();
    }
  }

  private static Table table(List<Item> items) {
    Table table = new Table().row("STACK", "INSTANCE", "STATUS", "ID", "HOST");
    for (Item item : items) {
      table.row(
          item.stack(),
          item.address(),
          item.status() + (item.replacedBy() == null ? "" : " (deposed)"),
          Objects.toString(item.id(), ""),
          Objects.toString(item.host(), ""));
    }
    return table;
  }
}
