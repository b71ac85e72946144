package dev.sutler.terraform.scope;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.block.MovedBlock;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.util.stream.Stream;

/** A {@code moved} block with its ends as patterns. */
record MovePattern(MovedBlock block, AddressPattern from, AddressPattern to) {
  /** With no key at either end, all instances move and keep their keys. */
  static MovePattern of(MovedBlock block) {
    AddressPattern from = AddressPattern.of(block.module(), block.from());
    AddressPattern to = AddressPattern.of(block.module(), block.to());
    boolean whole = Stream.of(from, to).allMatch(end -> InstanceKey.NONE.equals(end.last().key()));
    return whole
        ? new MovePattern(block, from.whole(), to.whole())
        : new MovePattern(block, from, to);
  }

  /** Whether the other must be made first: it feeds this one, or works inside what this moves. */
  boolean follows(MovePattern other) {
    if (from.sameAs(other.to) || other.to.encloses(from) || other.to.encloses(to)) {
      return !worksInEveryInstanceOf(other);
    }
    return (from.encloses(other.from) || from.encloses(other.to))
        && !other.worksInEveryInstanceOf(this);
  }

  /** A move inside a module is the same before and after the module's key has changed. */
  private boolean worksInEveryInstanceOf(MovePattern other) {
    return other.onlyChangesKey() && depth() >= other.from.segments().size();
  }

  private boolean onlyChangesKey() {
    return from.whole().equals(to.whole());
  }

  /** Both ends as named from the root, and the block's place. */
  String describe() {
    String module = block.module().isRoot() ? "" : block.module() + ".";
    return "%s%s to %s%s, at %s".formatted(module, block.from(), module, block.to(), block.range());
  }

  int depth() {
    return block.module().names().size();
  }

  DiagnosticsException refusal(String summary, String detail) {
    return DiagnosticsException.error("invalid-move", summary, detail, block.range());
  }
}
