package dev.sutler.language.function.gzip;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** Gzip in Terraform's framing, with a header that is the same on every machine and at any time. */
public final class Gzip {
  private static final String HEADER = "1f8b08000000000000ff";

  private Gzip() {}

  public static byte[] compress(byte[] bytes) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(HexFormat.of().parseHex(HEADER));
    DeflateEncoder.encode(bytes, new BitOutput(out));
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    ByteBuffer trailer = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    out.writeBytes(trailer.putInt((int) checksum.getValue()).putInt(bytes.length).array());
    return out.toByteArray();
  }
}
