package dev.sutler.language.function.gzip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One block of a deflate stream (RFC 1951): gathers literals and matches, then writes them. */
final class DeflateBlock {
  private static final int MAX_ENTRIES = 1 << 14;
  private static final int MAX_STORED = 65_535;
  private static final int MAX_CODE_LENGTH = 15;
  private static final int END_OF_BLOCK = 256;
  private static final int LITERAL_SYMBOLS = 286;
  private static final int DISTANCE_SYMBOLS = 30;
  private static final int HEADER_BITS = 3;
  private static final int FIXED_HEADER = 0b010;
  private static final int DYNAMIC_HEADER = 0b100;
  private static final HuffmanCode FIXED_LITERALS =
      new HuffmanCode(
          IntStream.range(0, 288)
              .map(symbol -> symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7)
              .toArray());
  private static final HuffmanCode FIXED_DISTANCES =
      new HuffmanCode(IntStream.range(0, DISTANCE_SYMBOLS).map(symbol -> 5).toArray());

  private final List<DeflateSymbol> symbols = new ArrayList<>();
  private final int[] literalCounts = new int[LITERAL_SYMBOLS];
  private final int[] distanceCounts = new int[DISTANCE_SYMBOLS];
  private final int start;
  private int end;
  private int entries;
  private int extraBits;

  /** An empty block for the input from this position on. */
  DeflateBlock(int start) {
    this.start = start;
    end = start;
  }

  /** Writes bytes as they are. */
  static void store(byte[] input, int from, int to, boolean last, BitOutput out) {
    out.write(last ? 1 : 0, HEADER_BITS);
    out.align();
    out.write(to - from, Short.SIZE);
    out.write(MAX_STORED - (to - from), Short.SIZE);
    for (int i = from; i < to; i++) {
      out.write(Byte.toUnsignedInt(input[i]), Byte.SIZE);
    }
  }

  int end() {
    return end;
  }

  boolean isFull() {
    return entries == MAX_ENTRIES;
  }

  void addLiteral(byte literal) {
    add(DeflateSymbol.plain(Byte.toUnsignedInt(literal)), literalCounts);
    entries++;
    end++;
  }

  void addMatch(int length, int distance) {
    add(DeflateSymbol.length(length), literalCounts);
    add(DeflateSymbol.distance(distance), distanceCounts);
    entries++;
    end += length;
  }

  /**
   * Ends the block and writes it in the smallest form: of equals fixed, then dynamic, then stored.
   *
   * @param windowStart the input before this position can no longer be stored
   */
  void write(byte[] input, int windowStart, BitOutput out) {
    add(DeflateSymbol.plain(END_OF_BLOCK), literalCounts);
    if (Arrays.stream(distanceCounts).allMatch(count -> count == 0)) {
      // A dynamic header must name a distance, and Go counts that one as used.
      distanceCounts[0] = 1;
    }
    HuffmanCode literals = HuffmanCode.cheapest(literalCounts, MAX_CODE_LENGTH);
    HuffmanCode distances = HuffmanCode.cheapest(distanceCounts, MAX_CODE_LENGTH);
    DeflateHeader header =
        new DeflateHeader(lengths(literals, LITERAL_SYMBOLS), lengths(distances, DISTANCE_SYMBOLS));
    int fixed = cost(FIXED_LITERALS, FIXED_DISTANCES);
    int dynamic = header.cost() + cost(literals, distances);
    if (start >= windowStart
        && end - start <= MAX_STORED
        && (end - start + 5) * Byte.SIZE < Math.min(fixed, dynamic)) {
      store(input, start, end, false, out);
    } else if (dynamic < fixed) {
      out.write(DYNAMIC_HEADER, HEADER_BITS);
      header.write(out);
      writeSymbols(literals, distances, out);
    } else {
      out.write(FIXED_HEADER, HEADER_BITS);
      writeSymbols(FIXED_LITERALS, FIXED_DISTANCES, out);
    }
  }

  private void add(DeflateSymbol symbol, int[] counts) {
    symbols.add(symbol);
    counts[symbol.number()]++;
    extraBits += symbol.extraBits();
  }

  private int cost(HuffmanCode literals, HuffmanCode distances) {
    return HEADER_BITS + literals.cost(literalCounts) + distances.cost(distanceCounts) + extraBits;
  }

  private void writeSymbols(HuffmanCode literals, HuffmanCode distances, BitOutput out) {
    boolean afterLength = false;
    for (DeflateSymbol symbol : symbols) {
      symbol.write(afterLength ? distances : literals, out);
      afterLength = !afterLength && symbol.number() > END_OF_BLOCK;
    }
  }

  /** Up to the last symbol in use. */
  private static int[] lengths(HuffmanCode code, int symbolCount) {
    int used = symbolCount;
    while (code.length(used - 1) == 0) {
      used--;
    }
    return IntStream.range(0, used).map(code::length).toArray();
  }
}
