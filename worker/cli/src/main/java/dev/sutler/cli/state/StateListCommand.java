package dev.sutler.cli.state;

import dev.sutler.cli.command.Addresses;
import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.folder.WorkspaceFlags;
import dev.sutler.language.address.Target;
import dev.sutler.language.value.Value;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.Instance;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code sutler state list}. */
public final class StateListCommand extends CliCommand {
  @Mixin final WorkspaceFlags workspace = new WorkspaceFlags();

  @Option(names = "-id", order = 1, paramLabel = "ID", description = "Only instances with this id.")
  @Nullable String id;

  @Parameters(paramLabel = "ADDRESS", description = "Only these modules, resources or instances.")
  List<String> addresses = new ArrayList<>();

  @Override
  public int run(CommandContext context) {
    List<Target> filters = addresses.stream().map(Addresses::target).toList();
    List<Instance> instances = instances(context);
    for (Target filter : filters) {
      if (instances.stream().noneMatch(instance -> filter.covers(instance.address()))) {
        throw new CommandException(
            "The stack has nothing at %s. Without an address, all that it has is listed."
                .formatted(filter));
      }
    }
    instances.stream()
        .filter(
            it ->
                filters.isEmpty()
                    || filters.stream().anyMatch(filter -> filter.covers(it.address())))
        .filter(this::hasWantedId)
        .map(instance -> instance.address().toString())
        .distinct()
        .forEach(context.terminal()::line);
    return SUCCESS;
  }

  private List<Instance> instances(CommandContext context) {
    WorkspaceId name = workspace.forReading(context);
    List<Instance> instances = context.visibleState(name).instances();
    if (instances.isEmpty()
        && context.runs().list(name, 1).isEmpty()
        && !context.states().wasPushedTo(name)) {
      throw new CommandException(
          "The stack has had no run, so it has no state. Check the folder, or -stack.");
    }
    return instances;
  }

  private boolean hasWantedId(Instance instance) {
    Value attributes = instance.attributes().deepUnmarked();
    return id == null
        || (attributes.isPresent() && attributes.attribute("id").equals(Optional.of(Value.of(id))));
  }
}
