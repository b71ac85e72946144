package dev.sutler.subscribers.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Makes the three headers of Standard Webhooks, with HMAC-SHA256. */
final class Signer {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int SHORTEST_KEY_BYTES = 24;
  private static final String RULE =
      "must be whsec_ and then 24 or more random bytes in base64. Make one with: echo \"whsec_$(openssl rand -base64 32)\"";

  private final List<SecretKeySpec> keys;

  /**
   * Takes one secret, or several with spaces between them, each of which then signs.
   *
   * @throws IllegalArgumentException whose message completes a sentence about the setting
   */
  Signer(String secrets) {
    this.keys = Stream.of(secrets.strip().split("\\s+", -1)).map(Signer::key).toList();
  }

  Map<String, String> headers(String id, Instant now, String body) {
    String timestamp = Long.toString(now.getEpochSecond());
    byte[] signed = String.join(".", id, timestamp, body).getBytes(UTF_8);
    return Map.of(
        "webhook-id", id,
        "webhook-timestamp", timestamp,
        "webhook-signature",
            keys.stream().map(key -> "v1," + sign(key, signed)).collect(Collectors.joining(" ")));
  }

  private static SecretKeySpec key(String secret) {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(secret.replaceFirst("^whsec_", ""));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(RULE, e);
    }
    if (bytes.length < SHORTEST_KEY_BYTES) {
      throw new IllegalArgumentException(RULE);
    }
    return new SecretKeySpec(bytes, ALGORITHM);
  }

  private static String sign(SecretKeySpec key, byte[] content) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return Base64.getEncoder().encodeToString(mac.doFinal(content));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + ALGORITHM, e);
    }
  }
}
