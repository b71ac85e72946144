package dev.sutler.language.function.gzip;

/** A symbol of one of deflate's alphabets, and the extra bits that follow it (RFC 1951, 3.2.5). */
record DeflateSymbol(int number, int extra, int extraBits) {
  static final int LONGEST_MATCH = 258;

  static DeflateSymbol plain(int number) {
    return new DeflateSymbol(number, 0, 0);
  }

  static DeflateSymbol length(int length) {
    return length == LONGEST_MATCH ? plain(285) : ranged(257, length - 3, 2);
  }

  static DeflateSymbol distance(int distance) {
    return ranged(0, distance - 1, 1);
  }

  void write(HuffmanCode code, BitOutput out) {
    code.write(number, out);
    out.write(extra, extraBits);
  }

  /** The symbol tells the amount's highest bit and so many after it. The rest are extra. */
  private static DeflateSymbol ranged(int first, int amount, int toldBits) {
    int extraBits = Math.max(0, Integer.SIZE - 1 - Integer.numberOfLeadingZeros(amount) - toldBits);
    return new DeflateSymbol(
        first + (extraBits << toldBits) + (amount >> extraBits),
        amount & ((1 << extraBits) - 1),
        extraBits);
  }
}
