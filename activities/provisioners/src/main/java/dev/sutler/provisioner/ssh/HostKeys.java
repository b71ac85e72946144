package dev.sutler.provisioner.ssh;

import static java.util.stream.Collectors.joining;

import dev.sutler.base.file.Utf8;
import dev.sutler.provisioner.ssh.key.PublicKeys;
import dev.sutler.provisioner.transport.UnreachableException;
import java.security.PublicKey;
import java.util.List;
import java.util.function.Predicate;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.OpenSshCertificate;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a host may show.
 *
 * @param keys empty, like {@code authorities}, if any will do
 * @param authorities the keys that may have signed its certificate
 * @param revoked the keys that it may not show, even with a certificate
 * @param argument where the configuration names them; null if they are pinned from an earlier login
 */
record HostKeys(
    List<PublicKey> keys,
    List<PublicKey> authorities,
    List<PublicKey> revoked,
    @Nullable String argument) {
  static final HostKeys ANY = new HostKeys(List.of(), List.of(), List.of(), null);

  static HostKeys of(String argument, @Nullable String configured, @Nullable String pin)
      throws UnreachableException {
    if (configured == null) {
      return pin == null ? ANY : new HostKeys(PublicKeys.in(pin), List.of(), List.of(), null);
    }
    if (configured.strip().equals("any")) {
      return ANY;
    }
    // As in Terraform, a key with no marker may be the host's own or its authority's.
    List<PublicKey> revoked = listed(configured, line -> line.startsWith("@revoked"), List.of());
    List<PublicKey> keys = listed(configured, line -> !line.startsWith("@"), revoked);
    List<PublicKey> authorities = listed(configured, line -> true, revoked);
    if (authorities.isEmpty()) {
      throw UnreachableException.never(
          argument + " is not a public host key; give a line such as \"ssh-ed25519 AAAA...\"");
    }
    return new HostKeys(keys, authorities, revoked, argument);
  }

  private static List<PublicKey> listed(
      String text, Predicate<String> lines, List<PublicKey> except) {
    return Utf8.withoutByteOrderMarks(text)
        .lines()
        .map(String::strip)
        .filter(lines)
        .flatMap(line -> PublicKeys.in(line).stream())
        .map(PublicKeys::plain)
        .filter(key -> !isAmong(key, except))
        .toList();
  }

  /** The handshake has checked a certificate's signature, time and names. */
  boolean accept(PublicKey shown) {
    return equals(ANY)
        || isAmong(PublicKeys.plain(shown), keys)
        || (shown instanceof OpenSshCertificate signed
            && !isAmong(signed.getCertPubKey(), revoked)
            && isAmong(signed.getCaPubKey(), authorities));
  }

  private static boolean isAmong(PublicKey key, List<PublicKey> keys) {
    return KeyUtils.findMatchingKey(key, keys) != null;
  }

  /** Whether a host that signs with this algorithm would show a key of the kind expected. */
  boolean expect(String signatureAlgorithm) {
    String type = KeyUtils.getCanonicalKeyType(signatureAlgorithm);
    return keys.stream().anyMatch(key -> KeyUtils.getKeyType(key).equals(type));
  }

  UnreachableException mismatch(PublicKey shown) {
    if (isAmong(PublicKeys.plain(shown), revoked)) {
      return UnreachableException.never(
          "the host key is revoked: the host shows %s, which %s marks as @revoked. Give the host a new key"
              .formatted(describe(shown), argument));
    }
    if (argument == null) {
      return UnreachableException.never(
          ("the host key has changed: the host shows %s, and showed %s before. If the machine was"
                  + " rebuilt on purpose, clear the pin with -forget-host-key=ADDRESS")
              .formatted(describe(shown), describe(keys.get(0))));
    }
    return UnreachableException.never(
        "the host key is wrong: the host shows %s, and %s is %s. Check the address and %2$s"
            .formatted(
                describe(shown),
                argument,
                authorities.stream().map(HostKeys::describe).collect(joining(" or "))));
  }

  private static String describe(PublicKey key) {
    return key instanceof OpenSshCertificate signed
        ? describe(signed.getCertPubKey()) + " signed by " + describe(signed.getCaPubKey())
        : KeyUtils.getKeyType(key) + " " + KeyUtils.getFingerPrint(key);
  }
}
