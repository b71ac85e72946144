package dev.sutler.terraform.rollout;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.scope.ConfigurationEvaluator;
import dev.sutler.language.scope.Repetition;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The members that blocks ask for, whether or not they change or are targeted. */
public final class Fleets {
  private final Map<BlockAddress, Set<Member>> members = new HashMap<>();
  private final Set<BlockAddress> withOwnValues = new HashSet<>();

  /** Notes a block that is being planned, if a rollout may govern it. */
  public void note(ResourceConfig block, ConfigurationEvaluator evaluator) {
    if (block.lifecycle().rollout().isEmpty() && block.address().mode() != ResourceMode.DATA) {
      return;
    }
    Set<Member> own = new HashSet<>();
    evaluator
        .expand(block)
        .forEach(
            (module, instances) -> {
              for (Repetition instance : instances) {
                own.add(new Member(module, instance.key()));
                if (instance.key() instanceof InstanceKey.Name name
                    && !instance.eachValue().equals(Value.of(name.value()))) {
                  withOwnValues.add(block.address());
                }
              }
            });
    members.put(block.address(), own);
  }

  public boolean has(BlockAddress block) {
    return members.containsKey(block);
  }

  public Set<Member> of(BlockAddress block) {
    return members.getOrDefault(block, Set.of());
  }

  /** Whether {@code each.value} is the key in all the block's instances, as it is over a set. */
  boolean valuesAreKeys(BlockAddress block) {
    return has(block) && !withOwnValues.contains(block);
  }
}
