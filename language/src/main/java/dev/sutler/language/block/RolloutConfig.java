package dev.sutler.language.block;

import dev.sutler.language.body.BodyReader;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The {@code rollout} block of a {@code lifecycle}, as written.
 *
 * @param range the block's header
 */
public record RolloutConfig(
    Optional<Expression> batch,
    Optional<Expression> maxFailures,
    Optional<Expression> pause,
    Optional<Expression> group,
    SourceRange range) {

  /** The settings that are given. */
  public List<Expression> expressions() {
    return Stream.of(batch, maxFailures, pause, group).flatMap(Optional::stream).toList();
  }

  static RolloutConfig read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    RolloutConfig rollout =
        new RolloutConfig(
            reader.optional("batch"),
            reader.optional("max_failures"),
            reader.optional("pause"),
            reader.optional("group"),
            block.header());
    reader.refuseRest();
    return rollout;
  }
}
