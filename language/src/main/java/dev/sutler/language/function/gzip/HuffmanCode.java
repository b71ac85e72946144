package dev.sutler.language.function.gzip;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A canonical prefix code (RFC 1951, 3.2.2), which its symbols' lengths determine. */
final class HuffmanCode {
  private final int[] lengths;
  private final int[] reversedCodes;

  /** A length of 0 leaves its symbol out. */
  HuffmanCode(int[] lengths) {
    this.lengths = lengths.clone();
    reversedCodes = new int[lengths.length];
    int longest = Arrays.stream(lengths).max().orElse(0);
    int code = 0;
    for (int length = 1; length <= longest; length++, code *= 2) {
      for (int symbol = 0; symbol < lengths.length; symbol++) {
        if (lengths[symbol] == length) {
          reversedCodes[symbol] = Integer.reverse(code++) >>> (Integer.SIZE - length);
        }
      }
    }
  }

  /**
   * The cheapest code for symbols that occur so often, by the package-merge algorithm. Several
   * codes are equally cheap. Go's is the one where the lower of two equally frequent symbols counts
   * as the rarer, and a package goes before a symbol of its weight.
   */
  static HuffmanCode cheapest(int[] counts, int maxLength) {
    int[] symbols =
        IntStream.range(0, counts.length)
            .filter(symbol -> counts[symbol] > 0)
            .boxed()
            .sorted(Comparator.comparingInt(symbol -> counts[symbol]))
            .mapToInt(Integer::intValue)
            .toArray();
    int[] weights = Arrays.stream(symbols).map(symbol -> counts[symbol]).toArray();
    Item[][] rows = new Item[Math.max(1, Math.min(maxLength, symbols.length - 1))][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = merge(weights, row == 0 ? new Item[0] : rows[row - 1]);
    }
    int[] lengths = new int[counts.length];
    int taken = Math.max(symbols.length, 2 * symbols.length - 2);
    for (int row = rows.length - 1; row >= 0; row--) {
      int packages = (int) Arrays.stream(rows[row], 0, taken).filter(Item::isPackage).count();
      Arrays.stream(symbols, 0, taken - packages).forEach(symbol -> lengths[symbol]++);
      taken = 2 * packages;
    }
    return new HuffmanCode(lengths);
  }

  int length(int symbol) {
    return lengths[symbol];
  }

  /** The bits that symbols with these counts take. */
  int cost(int[] counts) {
    return IntStream.range(0, counts.length).map(symbol -> counts[symbol] * lengths[symbol]).sum();
  }

  void write(int symbol, BitOutput out) {
    out.write(reversedCodes[symbol], lengths[symbol]);
  }

  private record Item(int weight, boolean isPackage) {}

  /** The symbols and the pairs of the row before, lightest first. */
  private static Item[] merge(int[] weights, Item[] before) {
    Item[] row = new Item[weights.length + before.length / 2];
    int symbol = 0;
    int pair = 0;
    for (int i = 0; i < row.length; i++) {
      int packed =
          pair + 1 < before.length
              ? before[pair].weight() + before[pair + 1].weight()
              : Integer.MAX_VALUE;
      if (symbol < weights.length && weights[symbol] < packed) {
        row[i] = new Item(weights[symbol++], false);
      } else {
        row[i] = new Item(packed, true);
        pair += 2;
      }
    }
    return row;
  }
}
