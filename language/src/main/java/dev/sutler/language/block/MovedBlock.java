package dev.sutler.language.block;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.Target;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Traversal;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import java.util.Optional;

/** A {@code moved} block. Both ends are relative to {@code module}, in each of its instances. */
public record MovedBlock(ModulePath module, Target from, Target to, SourceRange range) {
  public static Optional<MovedBlock> read(ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    if (isDataSource(reader, "from") && isDataSource(reader, "to")) {
      // Every plan reads a data source anew, so there is nothing to carry over.
      reader.refuseRest();
      return Optional.empty();
    }
    Optional<Target> from = end(reader, "from");
    Optional<Target> to = end(reader, "to");
    reader.refuseRest();
    if (from.isEmpty() || to.isEmpty()) {
      return Optional.empty();
    }
    if (from.get().resource().isPresent() != to.get().resource().isPresent()) {
      diagnostics.error(
          "invalid-move",
          "Move between a resource and a module",
          "Name a resource in both \"from\" and \"to\", or a module in both.",
          block.header());
      return Optional.empty();
    }
    return Optional.of(new MovedBlock(module, from.get(), to.get(), block.header()));
  }

  private static boolean isDataSource(BodyReader reader, String name) {
    return reader
        .optional(name)
        .flatMap(address -> new Diagnostics().attempt(() -> Traversal.of(address)))
        .filter(Traversal::namesDataSource)
        .isPresent();
  }

  /** A required argument that is an address whose keys are written out. */
  static Optional<Target> end(BodyReader reader, String name) {
    reader.required(name);
    return reader.read(name, address -> Traversal.of(address).target(Traversal::constantKey));
  }
}
