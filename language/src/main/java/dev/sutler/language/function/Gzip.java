package dev.sutler.language.function;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Gzip in Terraform's framing, with a header that is the same on every machine and at any time. */
final class Gzip {
  private static final String HEADER = "1f8b08000000000000ff";
  private static final String EMPTY_LAST_BLOCK = "010000ffff";

  private Gzip() {}

  static byte[] compress(byte[] bytes) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(HexFormat.of().parseHex(HEADER));
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    try {
      deflater.setInput(bytes);
      byte[] buffer = new byte[8192];
      int count;
      do {
        count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
        out.write(buffer, 0, count);
      } while (count == buffer.length);
    } finally {
      deflater.end();
    }
    out.writeBytes(HexFormat.of().parseHex(EMPTY_LAST_BLOCK));
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    out.writeBytes(trailer.putInt((int) checksum.getValue()).putInt(bytes.length).array());
    return out.toByteArray();
  }
}
