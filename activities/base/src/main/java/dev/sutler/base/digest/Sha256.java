package dev.sutler.base.digest;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * SHA-256 of files. The launcher runs Java without its optimizing compiler, which alone uses the
 * processor's hashing instructions, so a large file goes to the system's OpenSSL if there is one.
 */
public final class Sha256 {
  private static final Path OPENSSL = Path.of("/usr/bin/openssl");
  private static final long LARGE = 4 << 20;
  private static final int HASH_BYTES = 32;

  private Sha256() {}

  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  /** In hexadecimal. */
  public static String of(Path file) throws IOException {
    Optional<byte[]> quick = Files.size(file) >= LARGE ? byOpenSsl(file) : Optional.empty();
    return HexFormat.of().formatHex(quick.isPresent() ? quick.get() : inJava(file));
  }

  private static Optional<byte[]> byOpenSsl(Path file) {
    try {
      ProcessBuilder builder =
          new ProcessBuilder(OPENSSL.toString(), "dgst", "-sha256", "-binary")
              .redirectInput(file.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD);
      builder.environment().clear();
      Process process = builder.start();
      try (InputStream output = process.getInputStream()) {
        byte[] hash = output.readAllBytes();
        return process.onExit().join().exitValue() == 0 && hash.length == HASH_BYTES
            ? Optional.of(hash)
            : Optional.empty();
      }
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  private static byte[] inJava(Path file) throws IOException {
    MessageDigest digest = newDigest();
    update(digest, file);
    return digest.digest();
  }

  /** Feeds the file to the digest without holding it in memory, and returns its size. */
  static long update(MessageDigest digest, Path file) throws IOException {
    try (OutputStream sink = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
      return Files.copy(file, sink);
    }
  }
}
