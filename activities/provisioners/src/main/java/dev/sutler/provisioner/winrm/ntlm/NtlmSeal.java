package dev.sutler.provisioner.winrm.ntlm;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.bouncycastle.util.Arrays.concatenate;

import java.net.ProtocolException;
import java.security.MessageDigest;
import java.util.Arrays;
import org.bouncycastle.crypto.engines.RC4Engine;
import org.bouncycastle.util.Pack;

/**
 * Encrypts and signs the messages of one login, which must pass in order: [MS-NLMP] 3.4, with
 * extended session security, key exchange and 128-bit keys.
 */
public final class NtlmSeal {
  public static final int SIGNATURE_LENGTH = 16;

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
  public byte[] seal(byte[] message) {
    byte[] encrypted = NtlmBytes.through(outgoing.cipher, message);
    return concatenate(outgoing.sign(message), encrypted);
  }

  public byte[] open(byte[] sealed) throws ProtocolException {
    byte[] message =
        NtlmBytes.through(
            incoming.cipher, Arrays.copyOfRange(sealed, SIGNATURE_LENGTH, sealed.length));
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
      cipher = NtlmBytes.rc4(derive(sessionKey, name + " sealing"));
    }

    byte[] sign(byte[] message) {
      byte[] number = Pack.intToLittleEndian(sequence++);
      byte[] checksum = Arrays.copyOf(NtlmBytes.hmacMd5(signingKey, number, message), 8);
      return concatenate(Pack.intToLittleEndian(1), NtlmBytes.through(cipher, checksum), number);
    }

    private static byte[] derive(byte[] sessionKey, String purpose) {
      return NtlmBytes.md5(
          sessionKey, ("session key to " + purpose + " key magic constant\0").getBytes(US_ASCII));
    }
  }
}
