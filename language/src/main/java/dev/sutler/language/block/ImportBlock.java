package dev.sutler.language.block;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Traversal;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import java.util.Optional;

/**
 * An {@code import} block, which has an effect only in the root module.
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

  public static Optional<ImportBlock> read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    reader.required("to");
    Optional<Expression> id = reader.optional("id");
    Optional<Expression> identity = reader.optional("identity");
    Optional<Expression> forEach = reader.optional("for_each");
    Optional<Expression> provider = reader.optional("provider");
    reader.refuseRest();
    if (id.isPresent() == identity.isPresent()) {
      diagnostics.error(
          "invalid-import",
          "Malformed import block",
          "Say which object to import with either \"id\" or \"identity\".",
          block.header());
      return Optional.empty();
    }
    Expression key = id.or(() -> identity).orElseThrow();
    return reader.read(
        "to",
        address -> {
          Traversal to = Traversal.of(address);
          return new ImportBlock(
              blockOf(to), to, key, id.isEmpty(), forEach, provider, block.header());
        });
  }

  private static BlockAddress blockOf(Traversal to) {
    return to.target(key -> InstanceKey.NONE)
        .resource()
        .orElseThrow(() -> Traversal.invalid("Name a resource, not a module.", to.range()))
        .block();
  }
}
