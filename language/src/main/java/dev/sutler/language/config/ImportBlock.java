package dev.sutler.language.config;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import java.util.Optional;

/**
 * An {@code import} block, which only the root module may have.
 *
 * @param to its keys may be computed
 * @param key the object's id or, if {@code byIdentity}, its identity
 * @param provider the provider configuration that it names, as written
 */
public record ImportBlock(
    BlockAddress block,
    Traversal to,
    Expression key,
    boolean byIdentity,
    Optional<Expression> forEach,
    Optional<Expression> provider,
    SourceRange range) {

  static Optional<ImportBlock> read(ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    reader.required("to");
    Optional<Expression> id = reader.optional("id");
    Optional<Expression> identity = reader.optional("identity");
    Optional<Expression> forEach = reader.optional("for_each");
    Optional<Expression> provider = reader.optional("provider");
    reader.refuseRest();
    if (!module.isRoot() || id.isPresent() == identity.isPresent()) {
      diagnostics.error(
          "invalid-import",
          "Malformed import block",
          module.isRoot()
              ? "Say which object to import with either \"id\" or \"identity\"."
              : "Only the root module imports. Move the block there, and name the module in \"to\".",
          block.header());
      return Optional.empty();
    }
    Expression key = id.or(() -> identity).orElseThrow();
    return reader
        .optional("to")
        .flatMap(address -> diagnostics.attempt(() -> Traversal.of(address)))
        .flatMap(
            to ->
                diagnostics.attempt(
                    () ->
                        new ImportBlock(
                            blockOf(to),
                            to,
                            key,
                            id.isEmpty(),
                            forEach,
                            provider,
                            block.header())));
  }

  private static BlockAddress blockOf(Traversal to) {
    return to.target(key -> InstanceKey.NONE)
        .resource()
        .orElseThrow(() -> Traversal.invalid("Name a resource, not a module.", to.range()))
        .block();
  }
}
