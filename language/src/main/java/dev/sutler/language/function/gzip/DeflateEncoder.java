package dev.sutler.language.function.gzip;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Deflate with the choices of Go 1.26's default level, which built Terraform 1.15. The result of
 * {@code base64gzip} is compared with the state, so it must be Terraform's to the byte, and zlib
 * chooses otherwise. Every constant here shows in the output.
 */
final class DeflateEncoder {
  private static final int WINDOW = 1 << 15;
  private static final int SHORTEST_MATCH = 4;

  /** A shortest match is only worth taking from this near. */
  private static final int NEAR = 4096;

  /** A match this long is taken without asking whether the next byte starts a longer one. */
  private static final int LONG_ENOUGH_TO_TAKE = 16;

  private static final int LONG_ENOUGH_TO_STOP_SEARCHING = 128;
  private static final int MAX_CANDIDATES = 128;
  private static final int HASH_BITS = 17;
  private static final int HASH_FACTOR = 0x1e35a7bd;
  private static final Match NONE = new Match(SHORTEST_MATCH - 1, 0);

  private final byte[] input;
  private final ByteBuffer words;
  private final BitOutput out;

  // Chains of the positions whose four bytes hash alike, newest first, each ending in -1.
  private final int[] newest = new int[1 << HASH_BITS];
  private final int[] older = new int[WINDOW];
  private int chained;

  /** Go holds two windows of input at a time, and knows nothing of what lies before them. */
  private int windowStart;

  private DeflateBlock block = new DeflateBlock(0);

  private DeflateEncoder(byte[] input, BitOutput out) {
    this.input = input;
    this.out = out;
    words = ByteBuffer.wrap(input);
    Arrays.fill(newest, -1);
  }

  /** Writes a whole stream, which ends as Terraform's does: flushed, and then closed. */
  static void encode(byte[] input, BitOutput out) {
    new DeflateEncoder(input, out).writeBlocks();
    DeflateBlock.store(input, 0, 0, false, out);
    DeflateBlock.store(input, 0, 0, true, out);
  }

  private record Match(int length, int distance) {}

  /** What starts at one position is held back until the next is known to have nothing longer. */
  private void writeBlocks() {
    Match held = NONE;
    int position = 0;
    while (block.end() < input.length) {
      slideWindow(position);
      Match found = held.length() < LONG_ENOUGH_TO_TAKE ? longestMatch(position) : NONE;
      if (held.length() >= SHORTEST_MATCH && held.length() >= found.length()) {
        block.addMatch(held.length(), held.distance());
        position = block.end();
        held = NONE;
      } else {
        if (block.end() < position) {
          block.addLiteral(input[block.end()]);
        }
        position++;
        held = found;
      }
      if (block.isFull() || block.end() == input.length) {
        block.write(input, windowStart, out);
        block = new DeflateBlock(block.end());
      }
    }
  }

  private void slideWindow(int position) {
    int windowEnd = windowStart + 2 * WINDOW;
    if (windowEnd < input.length
        && windowEnd - position < SHORTEST_MATCH + DeflateSymbol.LONGEST_MATCH) {
      windowStart += WINDOW;
    }
  }

  /** Of matches that are equally long, the nearest. */
  private Match longestMatch(int position) {
    int room = Math.min(DeflateSymbol.LONGEST_MATCH, input.length - position);
    if (room < SHORTEST_MATCH) {
      return NONE;
    }
    chainUpTo(position);
    int oldest = Math.max(windowStart, position - WINDOW);
    int enough = Math.min(room, LONG_ENOUGH_TO_STOP_SEARCHING);
    Match best = NONE;
    int candidate = newest[hash(position)];
    for (int tried = 0;
        tried < MAX_CANDIDATES && candidate >= oldest && best.length() < enough;
        tried++) {
      int differing =
          Arrays.mismatch(input, candidate, candidate + room, input, position, position + room);
      int length = differing < 0 ? room : differing;
      if (length > best.length() && (length > SHORTEST_MATCH || position - candidate <= NEAR)) {
        best = new Match(length, position - candidate);
      }
      candidate = older[candidate % WINDOW];
    }
    return best;
  }

  private void chainUpTo(int position) {
    for (; chained < position; chained++) {
      int hash = hash(chained);
      older[chained % WINDOW] = newest[hash];
      newest[hash] = chained;
    }
  }

  private int hash(int position) {
    return (words.getInt(position) * HASH_FACTOR) >>> (Integer.SIZE - HASH_BITS);
  }
}
