package dev.sutler.language.function.gzip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** How a dynamic deflate block describes its two codes (RFC 1951, 3.2.7). */
final class DeflateHeader {
  private static final int[] ORDER = {
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
  };
  private static final int LENGTH_BITS = 3;
  private static final Repeat PREVIOUS = new Repeat(16, 3, 2);
  private static final Repeat FEW_ZEROS = new Repeat(17, 3, 3);
  private static final Repeat MANY_ZEROS = new Repeat(18, 11, 7);

  private final List<DeflateSymbol> symbols = new ArrayList<>();
  private final int literalCount;
  private final int distanceCount;
  private final HuffmanCode code;
  private final int listed;

  DeflateHeader(int[] literalLengths, int[] distanceLengths) {
    literalCount = literalLengths.length;
    distanceCount = distanceLengths.length;
    int[] lengths =
        IntStream.concat(Arrays.stream(literalLengths), Arrays.stream(distanceLengths)).toArray();
    int runStart = 0;
    for (int i = 1; i <= lengths.length; i++) {
      if (i == lengths.length || lengths[i] != lengths[runStart]) {
        addRun(lengths[runStart], i - runStart);
        runStart = i;
      }
    }
    int[] counts = new int[ORDER.length];
    symbols.forEach(symbol -> counts[symbol.number()]++);
    code = HuffmanCode.cheapest(counts, (1 << LENGTH_BITS) - 1);
    listed = IntStream.range(4, ORDER.length).filter(i -> counts[ORDER[i]] > 0).max().orElse(3) + 1;
  }

  /** The bits that {@link #write} takes. */
  int cost() {
    return 5
        + 5
        + 4
        + LENGTH_BITS * listed
        + symbols.stream().mapToInt(one -> code.length(one.number()) + one.extraBits()).sum();
  }

  void write(BitOutput out) {
    out.write(literalCount - 257, 5);
    out.write(distanceCount - 1, 5);
    out.write(listed - 4, 4);
    Arrays.stream(ORDER, 0, listed).forEach(symbol -> out.write(code.length(symbol), LENGTH_BITS));
    symbols.forEach(symbol -> symbol.write(code, out));
  }

  private record Repeat(int symbol, int least, int extraBits) {}

  private void addRun(int length, int count) {
    int left;
    if (length == 0) {
      left = addRepeats(FEW_ZEROS, addRepeats(MANY_ZEROS, count));
    } else {
      symbols.add(DeflateSymbol.plain(length));
      left = addRepeats(PREVIOUS, count - 1);
    }
    symbols.addAll(Collections.nCopies(left, DeflateSymbol.plain(length)));
  }

  /** Covers as much of a run as it can, longest repeats first, and tells what is left. */
  private int addRepeats(Repeat repeat, int count) {
    int left = count;
    while (left >= repeat.least()) {
      int extra = Math.min(left - repeat.least(), (1 << repeat.extraBits()) - 1);
      symbols.add(new DeflateSymbol(repeat.symbol(), extra, repeat.extraBits()));
      left -= repeat.least() + extra;
    }
    return left;
  }
}
