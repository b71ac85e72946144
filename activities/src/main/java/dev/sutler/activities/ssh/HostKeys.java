package dev.sutler.activities.ssh;

import static java.util.stream.Collectors.joining;

import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a host may show.
 *
 * @param keys empty if any will do
 * @param pinned whether they come from an earlier visit and not from the configuration
 */
record HostKeys(List<PublicKey> keys, boolean pinned) {
  private static final HostKeys ANY = new HostKeys(List.of(), false);

  /** Finds the key in a line of a .pub file, of known_hosts or of ssh-keyscan's output. */
  private static final Pattern KEY =
      Pattern.compile("(?m)^[^#\\n]*?((?:ssh|ecdsa)-[\\w@.-]+)[ \\t]+(AAAA[A-Za-z0-9+/=]+)");

  static HostKeys of(@Nullable String configured, @Nullable String pin)
      throws UnreachableException {
    if (configured == null || configured.isBlank()) {
      return pin == null ? ANY : new HostKeys(parse(pin), true);
    }
    return configured.strip().equals("any") ? ANY : new HostKeys(parse(configured), false);
  }

  private static List<PublicKey> parse(String text) throws UnreachableException {
    List<PublicKey> keys = new ArrayList<>();
    Matcher entry = KEY.matcher(text);
    try {
      while (entry.find()) {
        keys.add(
            PublicKeyEntry.parsePublicKeyEntry(entry.group(1) + " " + entry.group(2))
                .resolvePublicKey(null, null, PublicKeyEntryResolver.FAILING));
      }
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      keys.clear();
    }
    if (keys.isEmpty()) {
      throw UnreachableException.never(
          "host_key is not a public host key; give a line such as \"ssh-ed25519 AAAA...\"");
    }
    return List.copyOf(keys);
  }

  boolean accept(PublicKey shown) {
    return keys.isEmpty() || keys.stream().anyMatch(key -> KeyUtils.compareKeys(key, shown));
  }

  /** Whether a host that signs with this algorithm would show a key of the kind expected. */
  boolean expect(String signatureAlgorithm) {
    String type = KeyUtils.getCanonicalKeyType(signatureAlgorithm);
    return keys.stream().anyMatch(key -> KeyUtils.getKeyType(key).equals(type));
  }

  UnreachableException mismatch(PublicKey shown) {
    String expected = keys.stream().map(HostKeys::describe).collect(joining(" or "));
    String message =
        pinned
            ? "the host key has changed: the host shows %s, and showed %s before. If the machine"
                + " was rebuilt on purpose, clear the pin with -forget-host-key=ADDRESS"
            : "the host key is wrong: the host shows %s, and host_key is %s. Check host and"
                + " host_key";
    return UnreachableException.never(message.formatted(describe(shown), expected));
  }

  private static String describe(PublicKey key) {
    return KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key);
  }
}
