package dev.sutler.provisioner.ssh.key;

import java.io.IOException;
import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** Reads public keys and certificates as .pub files, known_hosts and ssh-keyscan have them. */
public final class PublicKeys {
  private static final Pattern KEY =
      Pattern.compile(
          "(?m)^[^#\\n]*?((?:sk-)?(?:ssh|ecdsa)-[\\w@.-]+)[ \\t]+(AAAA[A-Za-z0-9+/=]+)");

  private PublicKeys() {}

  /** The keys in the text that can be read. */
  public static List<PublicKey> in(String text) {
    return KEY.matcher(text).results().flatMap(entry -> decode(entry.group(2)).stream()).toList();
  }

  private static Optional<PublicKey> decode(String base64) {
    try {
      return Optional.of(new ByteArrayBuffer(Base64.getDecoder().decode(base64)).getRawPublicKey());
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }

  /** The plain key, in {@code authorized_keys} form. */
  public static String line(PublicKey key) {
    return PublicKeyEntry.toString(plain(key));
  }

  /** The key itself, or the one that a certificate is for. */
  public static PublicKey plain(PublicKey key) {
    return key instanceof OpenSshCertificate signed ? signed.getCertPubKey() : key;
  }
}
