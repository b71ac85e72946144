package dev.sutler.language.block;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.Target;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code removed} block.
 *
 * @param from a whole resource or module, named from the root
 * @param destroy false if its objects are only forgotten
 * @param hooks its provisioners, if it has any, as those of a resource block without arguments
 */
public record RemovedBlock(
    Target from, boolean destroy, Optional<ResourceConfig> hooks, SourceRange range) {

  public boolean covers(BlockAddress block) {
    return from.touches(block);
  }

  public static Optional<RemovedBlock> read(
      ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Optional<Target> written = MovedBlock.end(reader, "from");
    boolean destroy = true;
    for (Block lifecycle : reader.blocks("lifecycle")) {
      destroy = destroys(lifecycle, destroy, diagnostics);
    }
    reader.block("connection");
    boolean hasHooks = !reader.blocks("provisioner", "TYPE").isEmpty();
    reader.refuseRest();
    if (written.isEmpty()) {
      return Optional.empty();
    }
    if (written.get().hasKey()) {
      refuse("It covers all instances. Leave the keys out of \"from\".", block, diagnostics);
      return Optional.empty();
    }
    Target from = Target.parse((module.isRoot() ? "" : module + ".") + written.get());
    if (hasHooks && from.resource().isEmpty()) {
      refuse("Only a resource has provisioners, and this is a module.", block, diagnostics);
    }
    Optional<ResourceConfig> hooks =
        from.resource()
            .filter(resource -> hasHooks)
            .map(resource -> hooks(resource.block(), block, diagnostics));
    return Optional.of(new RemovedBlock(from, destroy, hooks, block.header()));
  }

  private static boolean destroys(Block lifecycle, boolean otherwise, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(lifecycle, diagnostics);
    boolean destroy = reader.flag("destroy", otherwise);
    reader.refuseRest();
    return destroy;
  }

  private static ResourceConfig hooks(BlockAddress address, Block block, Diagnostics diagnostics) {
    Block resource =
        new Block(
            "resource",
            List.of(address.type(), address.name()),
            block.body().without(Set.of("from", "lifecycle")),
            block.header(),
            block.range());
    ResourceConfig config = ResourceConfig.read(address.module(), resource, diagnostics);
    for (ProvisionerConfig step :
        config.provisioners(ProvisionerConfig.When.CREATE, ProvisionerConfig.When.CHANGE)) {
      refuse("Nothing is created here. Add when = destroy.", step.block(), diagnostics);
    }
    return config;
  }

  private static void refuse(String detail, Block block, Diagnostics diagnostics) {
    diagnostics.error("invalid-removed", "Malformed removed block", detail, block.header());
  }
}
