package dev.sutler.provisioner.ssh.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sutler.base.file.Utf8;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.util.security.SecurityUtils;

/** Reads private keys in the OpenSSH, PKCS #1, PKCS #8 and SEC 1 formats. */
public final class PrivateKeys {
  private PrivateKeys() {}

  public static KeyPair parse(String argument, String text) throws UnreachableException {
    String clean =
        Utf8.withoutByteOrderMarks(text).lines().map(String::strip).collect(joining("\n"));
    AtomicBoolean encrypted = new AtomicBoolean();
    try {
      Iterable<KeyPair> pairs =
          SecurityUtils.loadKeyPairIdentities(
              null,
              NamedResource.ofName("private_key"),
              new ByteArrayInputStream(clean.getBytes(UTF_8)),
              (session, resource, retry) -> {
                encrypted.set(true);
                return null;
              });
      if (pairs != null && pairs.iterator().hasNext()) {
        return pairs.iterator().next();
      }
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      // The parser's own message is dropped, since it can quote the key.
      throw unreadable(argument, clean, encrypted.get());
    }
    throw unreadable(argument, clean, encrypted.get());
  }

  private static UnreachableException unreadable(String argument, String text, boolean encrypted) {
    String why;
    if (encrypted) {
      why =
          "it is protected by a passphrase; add it to the SSH agent and leave this out, or give a key that has none";
    } else if (text.startsWith("ssh-")
        || text.startsWith("ecdsa-")
        || text.contains("PUBLIC KEY")) {
      why = "it is a public key; give the private half";
    } else if (!text.contains("PRIVATE KEY")) {
      why = "it must be the text of a key in OpenSSH or PEM format; for a path, use file(\"PATH\")";
    } else {
      why = "it is damaged, or is not an RSA, ECDSA, ed25519 or DSA key";
    }
    return UnreachableException.never(argument + " cannot be read: " + why);
  }
}
