package dev.sutler.language.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import java.util.Optional;

/** Something that one module declares. */
public record Node(ModulePath module, Referent referent) {
  public static Node of(BlockAddress resource) {
    return new Node(
        resource.module(),
        new Referent.Resource(resource.mode(), resource.type(), resource.name()));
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
