package dev.sutler.activities.winrm;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.net.ProtocolException;
import java.security.MessageDigest;
import java.util.Arrays;
import org.bouncycastle.crypto.engines.RC4Engine;

/**
 * Encrypts and signs the messages of one login, which must pass in order: [MS-NLMP] 3.4, with
 * extended session security, key exchange and 128-bit keys.
 */
final class NtlmSeal {
  static final int SIGNATURE_LENGTH = 16;

  private final Direction outgoing;
  private final Direction incoming;

  NtlmSeal(byte[] sessionKey, String outgoing, String incoming) {
    this.outgoing = new Direction(sessionKey, outgoing);
    this.incoming = new Direction(sessionKey, incoming);
  }

  static NtlmSeal ofClient(byte[] sessionKey) {
    return new NtlmSeal(sessionKey, "client-to-server", "server-to-client");
  }

  /** The signature, followed by the encrypted message. */
  byte[] seal(byte[] message) {
    byte[] encrypted = Bytes.through(outgoing.cipher, message);
    return Bytes.join(outgoing.sign(message), encrypted);
  }

  byte[] open(byte[] sealed) throws ProtocolException {
    byte[] message =
        Bytes.through(incoming.cipher, Arrays.copyOfRange(sealed, SIGNATURE_LENGTH, sealed.length));
    if (!MessageDigest.isEqual(incoming.sign(message), Arrays.copyOf(sealed, SIGNATURE_LENGTH))) {
      throw new ProtocolException("its signature is wrong");
    }
    return message;
  }

  private static final class Direction {
    private final byte[] signingKey;
    private final RC4Engine cipher;
    private int sequence;

    Direction(byte[] sessionKey, String name) {
      signingKey = derive(sessionKey, name + " signing");
      cipher = Bytes.rc4(derive(sessionKey, name + " sealing"));
    }

    byte[] sign(byte[] message) {
      byte[] number = Bytes.int32(sequence++);
      byte[] checksum = Arrays.copyOf(Bytes.hmacMd5(signingKey, number, message), 8);
      return Bytes.join(Bytes.int32(1), Bytes.through(cipher, checksum), number);
    }

    private static byte[] derive(byte[] sessionKey, String purpose) {
      return Bytes.md5(
          sessionKey, ("session key to " + purpose + " key magic constant\0").getBytes(US_ASCII));
    }
  }
}
