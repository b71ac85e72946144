package dev.sutler.store.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class KeyedDigestTest {
  private static StoreKey key(int filler) {
    byte[] bytes = new byte[StoreKey.KEY_BYTES];
    Arrays.fill(bytes, (byte) filler);
    return new StoreKey(bytes);
  }

  @Test
  void aGuessCannotBeCheckedWithoutTheKey() {
    assertThat(key(1).keyedDigest("hunter2"))
        .isEqualTo(key(1).keyedDigest("hunter2"))
        .isNotEqualTo(key(1).keyedDigest("hunter3"))
        .isNotEqualTo(key(2).keyedDigest("hunter2"));
  }
}
