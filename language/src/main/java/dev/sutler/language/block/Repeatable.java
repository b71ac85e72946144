package dev.sutler.language.block;

import dev.sutler.language.syntax.Expression;
import java.util.Optional;

/** A block that count or for_each may repeat. It has one of them at most. */
public interface Repeatable {
  Optional<Expression> count();

  Optional<Expression> forEach();

  /** Whichever of the two the block has. */
  default Optional<Expression> repetition() {
    return count().or(this::forEach);
  }
}
