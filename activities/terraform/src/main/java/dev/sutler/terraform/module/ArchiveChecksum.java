package dev.sutler.terraform.module;

import dev.sutler.base.failure.NonRetryableException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an archive's {@code checksum} parameter promises. */
record ArchiveChecksum(String algorithm, String hex) {
  private static final Pattern SYNTAX =
      Pattern.compile("(?:(md5|sha1|sha256|sha512):)?(\\p{XDigit}++)");
  private static final Map<Integer, String> BY_DIGITS =
      Map.of(32, "MD5", 40, "SHA-1", 64, "SHA-256", 128, "SHA-512");

  static ArchiveChecksum parse(String text) {
    if (text.startsWith("file:")) {
      throw new NonRetryableException(
          "Sutler does not support checksum=file:. Write the sum itself, as checksum=sha256:DIGITS.");
    }
    Matcher parts = SYNTAX.matcher(text);
    String algorithm = parts.matches() ? BY_DIGITS.get(parts.group(2).length()) : null;
    if (algorithm == null
        || (parts.group(1) != null
            && !algorithm.replace("-", "").equalsIgnoreCase(parts.group(1)))) {
      throw new NonRetryableException(
          "\"checksum\" must be md5, sha1, sha256 or sha512, a colon, and all of the sum's digits.");
    }
    return new ArchiveChecksum(algorithm, parts.group(2));
  }

  void verify(Path file) throws IOException {
    try (DigestInputStream content =
        new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance(algorithm))) {
      content.transferTo(OutputStream.nullOutputStream());
      String actual = HexFormat.of().formatHex(content.getMessageDigest().digest());
      if (!actual.equalsIgnoreCase(hex)) {
        throw new NonRetryableException(
            "The archive's %s checksum is %s, and not %s. It is damaged, or has been changed."
                .formatted(algorithm, actual, hex));
      }
    } catch (NoSuchAlgorithmException e) {
      throw new NonRetryableException(
          "This Java has no %s. Give a sha256 checksum.".formatted(algorithm), e);
    }
  }
}
