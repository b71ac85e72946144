package dev.sutler.activities.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The key that seals what is stored, with AES-256-GCM. A sealed value is one byte of format, four
 * that name the key, twelve of nonce, and then the ciphertext with its tag.
 */
public final class StoreKey {

  private static final byte FORMAT = 1;
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int HEADER_BYTES = 1 + Integer.BYTES + NONCE_BYTES;
  private static final int TAG_BITS = 128;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final SecretKeySpec key;
  private final int id;
  private final Path file;

  private StoreKey(byte[] bytes, Path file) {
    this.key = new SecretKeySpec(bytes, "AES");
    this.id = idOf(bytes);
    this.file = file;
  }

  /** Reads a key: 32 bytes in Base64. */
  public static StoreKey read(Path file) {
    String remedy = "It must hold the store's key: 32 bytes in Base64.";
    try {
      String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").strip();
      byte[] bytes = Base64.getDecoder().decode(text);
      if (bytes.length == KEY_BYTES) {
        return new StoreKey(bytes, file);
      }
    } catch (IOException e) {
      throw new StoreException(
          "The key file %s is missing or cannot be read. %s".formatted(file, remedy), e);
    } catch (IllegalArgumentException e) {
      // The decoder's message would show a character of the key.
      throw new StoreException("The key file %s is not Base64. %s".formatted(file, remedy), null);
    }
    throw new StoreException(
        "The key in %s has the wrong length. %s".formatted(file, remedy), null);
  }

  /**
   * Writes a new key that only its owner can read. It is on the disk, whole, or not there at all.
   */
  static void generate(Path file) throws IOException {
    byte[] bytes = new byte[KEY_BYTES];
    RANDOM.nextBytes(bytes);
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "key", null);
    Files.writeString(
        draft,
        Base64.getEncoder().encodeToString(bytes) + "\n",
        StandardOpenOption.WRITE,
        StandardOpenOption.SYNC);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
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
    if (sealed.length < HEADER_BYTES + TAG_BITS / Byte.SIZE || sealed[0] != FORMAT) {
      throw new StoreException(
          what + " is damaged, or was written by a newer version of Sutler.", null);
    }
    if (ByteBuffer.wrap(sealed).getInt(1) != id) {
      throw new StoreException(
          "%s was encrypted with another key than the one in %s. Put the right key there."
              .formatted(what, file),
          null);
    }
    try {
      return cipher(Cipher.DECRYPT_MODE, sealed)
          .doFinal(sealed, HEADER_BYTES, sealed.length - HEADER_BYTES);
    } catch (GeneralSecurityException e) {
      throw new StoreException(what + " is damaged: it fails its integrity check.", e);
    }
  }

  private static int idOf(byte[] key) {
    try {
      return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(key)).getInt();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This Java has no SHA-256.", e);
    }
  }

  private Cipher cipher(int mode, byte[] sealed) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode, key, new GCMParameterSpec(TAG_BITS, sealed, HEADER_BYTES - NONCE_BYTES, NONCE_BYTES));
    cipher.updateAAD(sealed, 0, HEADER_BYTES);
    return cipher;
  }
}
