package dev.sutler.terraform.rollout;

import dev.sutler.language.block.ResourceConfig;

/** What makes a block's keys. Only blocks of one kind can roll together. */
public enum KeyKind {
  NONE("no keys"),
  COUNT("count"),
  FOR_EACH("for_each");

  private final String words;

  KeyKind(String words) {
    this.words = words;
  }

  public static KeyKind of(ResourceConfig block) {
    if (block.count().isPresent()) {
      return COUNT;
    }
    return block.forEach().isPresent() ? FOR_EACH : NONE;
  }

  @Override
  public String toString() {
    return words;
  }
}
