package dev.sutler.activities.state;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256 of a sequence of items, in which the boundaries between items count. */
public final class Digest {
  private final MessageDigest sha256 = sha256();

  /** Plain SHA-256. */
  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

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
    try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), sha256)) {
      add(Files.copy(file, sink));
    }
  }

  /** The digest in hexadecimal. */
  public String finish() {
    return HexFormat.of().formatHex(sha256.digest());
  }
}
