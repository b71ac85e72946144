package dev.sutler.terraform.rollout;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import java.util.Comparator;

/** What rolls as one: a key in one instance of a module, across the blocks of a rollout. */
public record Member(ModuleInstance module, InstanceKey key) implements Comparable<Member> {
  private static final Comparator<Member> ORDER =
      Comparator.comparing(Member::module).thenComparing(Member::key);

  public static Member of(InstanceAddress address) {
    return new Member(address.module(), address.key());
  }

  public InstanceAddress in(BlockAddress block) {
    return block.instance(module, key);
  }

  @Override
  public int compareTo(Member other) {
    return ORDER.compare(this, other);
  }
}
