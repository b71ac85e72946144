package dev.sutler.language.block;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Condition;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Block;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A {@code check} block, whose assertions only warn.
 *
 * @param data its own data source, which is among the module's resources but is seen only here
 */
public record CheckConfig(String name, Optional<BlockAddress> data, List<Condition> assertions) {
  public CheckConfig {
    assertions = List.copyOf(assertions);
  }

  public static CheckConfig read(
      Block block, Function<Block, ResourceConfig> declare, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    List<Condition> assertions = Condition.readAll(reader, "assert", diagnostics);
    if (assertions.isEmpty()) {
      diagnostics.error(
          "missing-block",
          "Check of nothing",
          "A check needs at least one assert block. Add one.",
          block.header());
    }
    List<ResourceConfig> data =
        reader.blocks("data", "TYPE", "NAME").stream().map(declare).toList();
    if (data.size() > 1 || data.stream().anyMatch(source -> source.repetition().isPresent())) {
      diagnostics.error(
          "invalid-check",
          "More than one data source",
          "A check may have one data block, with no count or for_each.",
          data.get(data.size() - 1).range());
    }
    reader.refuseRest();
    return new CheckConfig(
        block.labels().get(0), data.stream().findFirst().map(ResourceConfig::address), assertions);
  }
}
