package dev.sutler.terraform.rollout;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import java.util.Optional;

/**
 * What each instance of one block reads of a block.
 *
 * @param attribute the one that is read, or nothing if any may be
 */
public record InstanceUse(BlockAddress block, Reach reach, Optional<String> attribute) {
  /** Which instances are read. */
  public sealed interface Reach {}

  /** The one with the reader's own key, in its own instance of the module. */
  public record OwnKey() implements Reach {}

  /** The one with this key, in the reader's instance of the module. */
  public record OneKey(InstanceKey key) implements Reach {}

  /** Any in the reader's instance of the module. */
  public record AnyKey() implements Reach {}

  /** Any in any instance of the module. */
  public record Anywhere() implements Reach {}
}
