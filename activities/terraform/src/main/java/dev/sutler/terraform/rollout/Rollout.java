package dev.sutler.terraform.rollout;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;

/**
 * One block, or the blocks of one group, with the settings that they agree on.
 *
 * @param blocks all of one module, each after those that it depends on
 * @param range the first {@code rollout} block
 */
public record Rollout(
    Optional<String> group,
    List<BlockAddress> blocks,
    BatchSizes batch,
    int maxFailures,
    BatchPause pause,
    SourceRange range) {

  public Rollout {
    blocks = List.copyOf(blocks);
  }

  /** The block's address, or the group's name after its module's. */
  public String name() {
    return nameOf(new Member(blocks.get(0).module().unkeyed(), InstanceKey.NONE));
  }

  /** Such as {@code aws_instance.web[3]}, or {@code web[3]} in a group. */
  public String nameOf(Member member) {
    return group
        .map(name -> (member.module().isRoot() ? "" : member.module() + ".") + name + member.key())
        .orElseGet(() -> member.in(blocks.get(0)).toString());
  }
}
