package dev.sutler.language.block;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Condition;
import dev.sutler.language.body.DependsOn;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * A {@code resource}, {@code data} or {@code ephemeral} block.
 *
 * @param body what is left for the provider's schema, without the language's own arguments and
 *     blocks
 * @param provisioners those for creation and those for destruction, in the order written
 * @param range the block's header
 */
public record ResourceConfig(
    BlockAddress address,
    ProviderName provider,
    Body body,
    Optional<Expression> count,
    Optional<Expression> forEach,
    List<Expression> dependsOn,
    Lifecycle lifecycle,
    Optional<Block> connection,
    List<ProvisionerConfig> provisioners,
    SourceRange range)
    implements Repeatable {

  /** The {@code lifecycle} block, or its defaults. */
  public record Lifecycle(
      boolean createBeforeDestroy,
      boolean preventDestroy,
      ChangeRules changeRules,
      List<Condition> preconditions,
      List<Condition> postconditions,
      Optional<RolloutConfig> rollout) {
    public Lifecycle {
      preconditions = List.copyOf(preconditions);
      postconditions = List.copyOf(postconditions);
    }
  }

  public ResourceConfig {
    dependsOn = List.copyOf(dependsOn);
    provisioners = List.copyOf(provisioners);
  }

  /** The provisioners that run at any of these moments, in order. */
  public List<ProvisionerConfig> provisioners(ProvisionerConfig.When... moments) {
    return provisioners.stream()
        .filter(provisioner -> List.of(moments).contains(provisioner.when()))
        .toList();
  }

  public static ResourceConfig read(ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    ResourceMode mode =
        switch (block.type()) {
          case "data" -> ResourceMode.DATA;
          case "ephemeral" -> ResourceMode.EPHEMERAL;
          default -> ResourceMode.MANAGED;
        };
    if (mode != ResourceMode.MANAGED) {
      refuseManagement(block, diagnostics);
    }
    Optional<Expression> count = reader.optional("count");
    Optional<Expression> forEach = reader.forEach();
    List<Expression> dependsOn = DependsOn.read(reader);
    Lifecycle lifecycle =
        reader
            .block("lifecycle")
            .map(found -> readLifecycle(found, diagnostics))
            .orElseGet(
                () ->
                    new Lifecycle(
                        false, false, ChangeRules.NONE, List.of(), List.of(), Optional.empty()));
    Optional<Block> connection = reader.block("connection");
    List<ProvisionerConfig> provisioners =
        reader.blocks("provisioner", "TYPE").stream()
            .map(found -> ProvisionerConfig.read(found, diagnostics))
            .toList();
    BlockAddress address =
        new BlockAddress(module, mode, block.labels().get(0), block.labels().get(1));
    ProviderName provider =
        reader
            .read("provider", ProviderName::read)
            .orElseGet(() -> ProviderName.impliedBy(address.type(), block.header()));
    return new ResourceConfig(
        address,
        provider,
        reader.restUnescaped(),
        count,
        forEach,
        dependsOn,
        lifecycle,
        connection,
        provisioners,
        block.header());
  }

  private static void refuseManagement(Block block, Diagnostics diagnostics) {
    BiConsumer<String, SourceRange> refuse =
        (name, range) ->
            diagnostics.error(
                "not-managed",
                "Only for managed resources",
                "Nothing is created or destroyed for this %s block, so \"%s\" has no meaning in it. Remove it."
                    .formatted(block.type(), name),
                range);
    for (Block nested : block.body().blocks()) {
      if (nested.type().equals("lifecycle")) {
        nested
            .body()
            .attributes()
            .forEach(setting -> refuse.accept(setting.name(), setting.nameRange()));
        nested
            .body()
            .blocksOfType("rollout")
            .forEach(rollout -> refuse.accept(rollout.type(), rollout.header()));
      } else if (nested.type().equals("provisioner") || nested.type().equals("connection")) {
        refuse.accept(nested.type(), nested.header());
      }
    }
  }

  private static Lifecycle readLifecycle(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Lifecycle lifecycle =
        new Lifecycle(
            reader.flag("create_before_destroy", false),
            reader.flag("prevent_destroy", false),
            ChangeRules.read(reader),
            Condition.readAll(reader, "precondition", diagnostics),
            Condition.readAll(reader, "postcondition", diagnostics),
            reader.block("rollout").map(found -> RolloutConfig.read(found, diagnostics)));
    reader.refuseRest();
    return lifecycle;
  }
}
