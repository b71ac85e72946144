package dev.sutler.activities.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.state.Digest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * A key that seals what is stored, with AES-256-GCM. A sealed value is one byte of format, four
 * that name the key, twelve of nonce, and then the ciphertext with its tag.
 */
final class StoreKey {

  private static final byte FORMAT = 1;
  static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  static final int HEADER_BYTES = 1 + Integer.BYTES + NONCE_BYTES;
  private static final int TAG_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Finding a cipher, and giving it another key than it had, costs more than sealing a row. */
  private static final ThreadLocal<@Nullable Cipher> CIPHERS = new ThreadLocal<>();

  private final SecretKeySpec key;
  private final int id;

  StoreKey(byte[] bytes) {
    this.key = new SecretKeySpec(bytes, "AES");
    this.id = ByteBuffer.wrap(Digest.sha256().digest(bytes)).getInt();
  }

  /** Writes a file that holds one new key. */
  static void generate(Path file) throws IOException {
    WholeFile.write(file, out -> out.write(newLine()));
  }

  /** A new key, as a line of a key file. */
  static byte[] newLine() {
    byte[] bytes = new byte[KEY_BYTES];
    RANDOM.nextBytes(bytes);
    return (Base64.getEncoder().encodeToString(bytes) + "\n").getBytes(UTF_8);
  }

  /** The id of the key that sealed this. */
  static int idIn(String what, byte[] sealed) {
    if (sealed.length < HEADER_BYTES + TAG_BITS / Byte.SIZE || sealed[0] != FORMAT) {
      throw new StoreException(
          what + " is damaged, or was written by a newer version of Sutler.", null);
    }
    return ByteBuffer.wrap(sealed).getInt(1);
  }

  /** The first four bytes of the key's SHA-256, which give nothing away. */
  int id() {
    return id;
  }

  /** The id, as users see it. */
  String name() {
    return HexFormat.of().toHexDigits(id);
  }

  byte[] seal(byte[] plain) {
    byte[] nonce = new byte[NONCE_BYTES];
    RANDOM.nextBytes(nonce);
    ByteBuffer sealed = ByteBuffer.allocate(HEADER_BYTES + plain.length + TAG_BITS / Byte.SIZE);
    sealed.put(FORMAT).putInt(id).put(nonce);
    try {
      cipher(Cipher.ENCRYPT_MODE, sealed.array())
          .doFinal(plain, 0, plain.length, sealed.array(), HEADER_BYTES);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no AES-GCM.", e);
    }
    return sealed.array();
  }

  /**
   * What was sealed.
   *
   * @param what the thing being opened, to begin an error message with
   */
  byte[] open(String what, byte[] sealed) {
    if (idIn(what, sealed) != id) {
      throw new StoreException(what + " is damaged: it fails its integrity check.", null);
    }
    try {
      return cipher(Cipher.DECRYPT_MODE, sealed)
          .doFinal(sealed, HEADER_BYTES, sealed.length - HEADER_BYTES);
    } catch (GeneralSecurityException e) {
      throw new StoreException(what + " is damaged: it fails its integrity check.", e);
    }
  }

  private Cipher cipher(int mode, byte[] sealed) throws GeneralSecurityException {
    Cipher cipher = CIPHERS.get();
    if (cipher == null) {
      cipher = Cipher.getInstance("AES/GCM/NoPadding");
      CIPHERS.set(cipher);
    }
    cipher.init(
        mode, key, new GCMParameterSpec(TAG_BITS, sealed, HEADER_BYTES - NONCE_BYTES, NONCE_BYTES));
    cipher.updateAAD(sealed, 0, HEADER_BYTES);
    return cipher;
  }
}
