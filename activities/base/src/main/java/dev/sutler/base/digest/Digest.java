package dev.sutler.base.digest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;

/** SHA-256 of a sequence of items, in which the boundaries between items count. */
public final class Digest {
  private final MessageDigest sha256 = Sha256.newDigest();

  /** Adds the text of each item. */
  public void add(Object... items) {
    for (Object item : items) {
      byte[] bytes = item.toString().getBytes(StandardCharsets.UTF_8);
      sha256.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
      sha256.update(bytes);
    }
  }

  /** Adds the bytes of a file, without holding them in memory. */
  public void addContents(Path file) throws IOException {
    add(Sha256.update(sha256, file));
  }

  /** The digest in hexadecimal. */
  public String finish() {
    return HexFormat.of().formatHex(sha256.digest());
  }
}
