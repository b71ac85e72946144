package dev.sutler.activities.install;

import dev.sutler.activities.state.Digest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;

/**
 * SHA-256 of files. The launcher runs Java without its optimizing compiler, which alone uses the
 * processor's hashing instructions, so a large file goes to the system's OpenSSL if there is one.
 */
final class Sha256 {
  private static final Path OPENSSL = Path.of("/usr/bin/openssl");
  private static final long LARGE = 4 << 20;
  private static final int HASH_BYTES = 32;

  private Sha256() {}

  /** In hexadecimal. */
  static String of(Path file) throws IOException {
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
    MessageDigest digest = Digest.sha256();
    byte[] buffer = new byte[1 << 16];
    try (InputStream content = Files.newInputStream(file)) {
      for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
        digest.update(buffer, 0, count);
      }
    }
    return digest.digest();
  }
}
