package dev.sutler.language.function.gzip;

import java.io.ByteArrayOutputStream;

/** Packs fields into bytes from the lowest bit up, as deflate does. */
final class BitOutput {
  private final ByteArrayOutputStream bytes;
  private int pending;
  private int pendingBits;

  BitOutput(ByteArrayOutputStream bytes) {
    this.bytes = bytes;
  }

  /** Writes a field of at most 16 bits. */
  void write(int field, int bits) {
    pending |= field << pendingBits;
    for (pendingBits += bits; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
      bytes.write(pending);
      pending >>>= Byte.SIZE;
    }
  }

  /** Fills the current byte with zeros. */
  void align() {
    write(0, Math.floorMod(-pendingBits, Byte.SIZE));
  }
}
