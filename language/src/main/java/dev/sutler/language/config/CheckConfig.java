package dev.sutler.language.config;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Block;
import java.util.List;

/** A {@code check} block, whose assertions only warn. */
public record CheckConfig(String name, List<Condition> assertions) {
  public CheckConfig {
    assertions = List.copyOf(assertions);
  }

  static CheckConfig read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    List<Condition> assertions = Condition.readAll(reader, "assert", diagnostics);
    if (assertions.isEmpty()) {
      diagnostics.error(
          "missing-block",
          "Check of nothing",
          "A check needs at least one assert block. Add one.",
          block.header());
    }
    reader.refuseRest();
    return new CheckConfig(block.labels().get(0), assertions);
  }
}
