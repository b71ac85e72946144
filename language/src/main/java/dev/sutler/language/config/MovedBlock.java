package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.Target;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import java.util.Optional;

/** A {@code moved} block. Both ends are relative to {@code module}, in each of its instances. */
public record MovedBlock(ModulePath module, Target from, Target to, SourceRange range) {
  static Optional<MovedBlock> read(ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Optional<Target> from = end(reader, "from", diagnostics);
    Optional<Target> to = end(reader, "to", diagnostics);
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

  /** A required argument that is an address whose keys are written out. */
  static Optional<Target> end(BodyReader reader, String name, Diagnostics diagnostics) {
    Expression address = reader.required(name);
    return reader
        .optional(name)
        .flatMap(
            given ->
                diagnostics.attempt(() -> Traversal.of(address).target(Traversal::constantKey)));
  }
}
