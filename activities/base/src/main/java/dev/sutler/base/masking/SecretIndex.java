package dev.sutler.base.masking;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A growing set of secrets, searched in time that grows neither with their number nor with their
 * length: a stack of ten thousand instances may have as many keys. It keeps a 64-bit hash of each,
 * so a collision can only hide too much. Safe for many threads.
 */
final class SecretIndex {
  /** No secret in the index has fewer bytes. */
  static final int SHORTEST = 4;

  /** A longer secret is kept, and found, as segments of this many bytes. */
  static final int SEGMENT = Long.SIZE;

  private static final long FACTOR = 0x9E3779B97F4A7C15L;
  private static final int START_FACTOR = 0x9E3779B1;
  // Together 192 KiB, of which each open run has two.
  private static final int START_BITS = 13;
  private static final int FILTER_BITS = 20;
  private static final int WORD_BITS = 6;
  private static final int FIRST_CAPACITY = 256;

  /** Written after each addition, which so becomes visible to the searches that follow. */
  private volatile @Nullable Tables tables;

  private int size;

  /** Hears of a secret's first byte, and of the byte after its last. */
  interface Matches {
    void at(int start, int end);
  }

  boolean isEmpty() {
    return tables == null;
  }

  synchronized void add(byte[] secret) {
    Tables next =
        tables == null
            ? new Tables(
                new long[(1 << FILTER_BITS) / Long.SIZE], new long[1 << START_BITS], FIRST_CAPACITY)
            : tables;
    int length = Math.min(secret.length, SEGMENT);
    for (int at = 0; at < secret.length; at += SEGMENT) {
      int start = Math.min(at, secret.length - length);
      int first = 0;
      long hash = 0;
      for (int i = 0; i < length; i++) {
        first = i < SHORTEST ? (first << Byte.SIZE) | (secret[start + i] & 0xFF) : first;
        hash = hash * FACTOR + secret[start + i];
      }
      int bit = filterBit(first);
      next.filter[bit >>> WORD_BITS] |= 1L << bit;
      next.lengths[bit >>> (FILTER_BITS - START_BITS)] |= 1L << (length - 1);
      if (next.put(key(hash, length)) && ++size * 2 > next.keys.length) {
        next = next.doubled();
      }
    }
    tables = next;
  }

  /** Reports each secret among the first bytes of the text. */
  void find(byte[] text, int length, Matches matches) {
    Tables known = tables;
    if (known == null) {
      return;
    }
    long[] filter = known.filter;
    int first = 0;
    for (int last = 0; last < length; last++) {
      first = (first << Byte.SIZE) | (text[last] & 0xFF);
      int bit = filterBit(first);
      if ((filter[bit >>> WORD_BITS] & (1L << bit)) != 0 && last >= SHORTEST - 1) {
        long lengths = known.lengths[bit >>> (FILTER_BITS - START_BITS)];
        int start = last + 1 - SHORTEST;
        long hash = 0;
        for (int at = start; lengths != 0 && at < length; at++, lengths >>>= 1) {
          hash = hash * FACTOR + text[at];
          if ((lengths & 1) != 0 && known.has(key(hash, at + 1 - start))) {
            matches.at(start, at + 1);
          }
        }
      }
    }
  }

  private static int filterBit(int firstBytes) {
    return (firstBytes * START_FACTOR) >>> (Integer.SIZE - FILTER_BITS);
  }

  /** Never zero, which marks a free slot. */
  private static long key(long hash, int length) {
    return ((hash * FACTOR + length) * FACTOR) | 1;
  }

  /** Plain arrays, as every byte of output is looked up. */
  private static final class Tables {
    /** One bit for the first four bytes of each secret. Most positions get no further. */
    private final long[] filter;

    /** By those bytes, one bit for each length that such a secret has. */
    private final long[] lengths;

    /** A set with open addressing, at most half full. */
    private final long[] keys;

    Tables(long[] filter, long[] lengths, int capacity) {
      this.filter = filter;
      this.lengths = lengths;
      this.keys = new long[capacity];
    }

    boolean has(long key) {
      return keys[slot(key)] == key;
    }

    boolean put(long key) {
      int slot = slot(key);
      boolean added = keys[slot] == 0;
      keys[slot] = key;
      return added;
    }

    Tables doubled() {
      Tables larger = new Tables(filter, lengths, keys.length * 2);
      Arrays.stream(keys).filter(key -> key != 0).forEach(larger::put);
      return larger;
    }

    private int slot(long key) {
      int slot = (int) (key >>> Integer.SIZE) & (keys.length - 1);
      while (keys[slot] != 0 && keys[slot] != key) {
        slot = (slot + 1) & (keys.length - 1);
      }
      return slot;
    }
  }
}
