package dev.sutler.language.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.address.ResourceMode;
import java.util.Optional;

/** Something that one module declares. */
public record Node(ModulePath module, Referent referent) {
  public static Node of(BlockAddress resource) {
    return new Node(
        resource.module(),
        new Referent.Resource(resource.mode(), resource.type(), resource.name()));
  }

  public static Node of(ProviderAddress provider) {
    return new Node(provider.module(), new Referent.Provider(provider.source(), provider.alias()));
  }

  /** The block's address, if this is a resource that the state keeps, as no ephemeral one is. */
  Optional<BlockAddress> storedResource() {
    return resource().filter(block -> block.mode() != ResourceMode.EPHEMERAL);
  }

  /** The block's address, if this is a resource. */
  public Optional<BlockAddress> resource() {
    return referent instanceof Referent.Resource resource
        ? Optional.of(resource.in(module))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return module.isRoot() ? referent.toString() : module + "." + referent;
  }
}
