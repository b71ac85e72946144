package dev.sutler.language.config;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.List;
import java.util.Optional;

/**
 * A {@code resource} block.
 *
 * @param body what is left for the provider's schema, without the language's own arguments and
 *     blocks
 * @param provisioners those for creation and those for destruction, in the order written
 * @param range the block's header
 */
public record ResourceConfig(
    BlockAddress address,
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
      List<Condition> postconditions) {
    public Lifecycle {
      preconditions = List.copyOf(preconditions);
      postconditions = List.copyOf(postconditions);
    }
  }

  public ResourceConfig {
    dependsOn = List.copyOf(dependsOn);
    provisioners = List.copyOf(provisioners);
  }

  /** The provisioners that run at one of the two moments, in order. */
  public List<ProvisionerConfig> provisioners(ProvisionerConfig.When when) {
    return provisioners.stream().filter(provisioner -> provisioner.when() == when).toList();
  }

  static ResourceConfig read(ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Optional<Expression> count = reader.optional("count");
    Optional<Expression> forEach = reader.forEach();
    List<Expression> dependsOn = DependsOn.read(reader, diagnostics);
    Lifecycle lifecycle =
        reader
            .block("lifecycle")
            .map(found -> readLifecycle(found, diagnostics))
            .orElseGet(() -> new Lifecycle(false, false, ChangeRules.NONE, List.of(), List.of()));
    Optional<Block> connection = reader.block("connection");
    List<ProvisionerConfig> provisioners =
        reader.blocks("provisioner", "TYPE").stream()
            .map(found -> ProvisionerConfig.read(found, diagnostics))
            .toList();
    BlockAddress address =
        new BlockAddress(
            module, ResourceMode.MANAGED, block.labels().get(0), block.labels().get(1));
    return new ResourceConfig(
        address,
        reader.rest(),
        count,
        forEach,
        dependsOn,
        lifecycle,
        connection,
        provisioners,
        block.header());
  }

  private static Lifecycle readLifecycle(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Lifecycle lifecycle =
        new Lifecycle(
            reader.flag("create_before_destroy", false),
            reader.flag("prevent_destroy", false),
            ChangeRules.read(reader, diagnostics),
            Condition.readAll(reader, "precondition", diagnostics),
            Condition.readAll(reader, "postcondition", diagnostics));
    reader.refuseRest();
    return lifecycle;
  }
}
