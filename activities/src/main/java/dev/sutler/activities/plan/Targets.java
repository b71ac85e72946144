package dev.sutler.activities.plan;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What a plan covers: everything, or the targets with what they need, or with what needs them. */
final class Targets {
  private final boolean everything;
  private final Set<InstanceAddress> named;
  private final Set<BlockAddress> whole = new HashSet<>();
  private final Set<BlockAddress> touched = new HashSet<>();

  Targets(PlanOptions options, Blueprint blueprint, BlockRelations relations) {
    everything = options.targets().isEmpty();
    named = Set.copyOf(options.targets());
    Function<BlockAddress, Collection<BlockAddress>> drawnIn =
        options.destroy()
            ? relations::dependentsOf
            : block -> blueprint.block(block).map(ResourceBlock::dependencies).orElse(List.of());
    for (InstanceAddress target : named) {
      touched.add(target.block());
      if (target.key().equals(InstanceKey.NONE)) {
        whole.add(target.block());
      }
    }
    whole.addAll(
        new Ordering<>(touched.stream().map(drawnIn).flatMap(Collection::stream).toList(), drawnIn)
            .sorted());
    touched.addAll(whole);
  }

  boolean cover(InstanceAddress address) {
    return coverAllOf(address.block()) || named.contains(address);
  }

  boolean coverAllOf(BlockAddress block) {
    return everything || whole.contains(block);
  }

  boolean touch(BlockAddress block) {
    return everything || touched.contains(block);
  }
}
