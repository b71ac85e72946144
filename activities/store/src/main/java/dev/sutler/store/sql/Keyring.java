package dev.sutler.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.file.AtomicFiles;
import dev.sutler.base.file.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The keys in a key file, one a line. Each opens what it sealed. The file is read again whenever a
 * value names a key that is not known, so a running worker follows a rotation. Safe for many
 * threads.
 */
public final class Keyring {

  private static final int LARGEST_FILE = 1 << 20;
  private static final String REMEDY =
      "It must hold the store's keys, one a line: 32 bytes in Base64.";

  private final Path file;
  private final Map<Integer, StoreKey> known = new ConcurrentHashMap<>();

  public Keyring(Path file) {
    this.file = file;
    read();
  }

  public Path file() {
    return file;
  }

  /** The key that is now at the top of the file, which a new, restored or rotated store takes. */
  public StoreKey first() {
    return read().get(0);
  }

  /**
   * The key that sealed this.
   *
   * @param what the thing that was sealed, to begin an error message with
   * @throws StoreException.WrongKey if the file does not have it
   */
  public StoreKey keyOf(String what, byte[] sealed) {
    int id = StoreKey.idIn(what, sealed);
    StoreException unreadable = null;
    if (!known.containsKey(id)) {
      try {
        read();
      } catch (StoreException e) {
        unreadable = e;
      }
    }
    StoreKey key = known.get(id);
    if (key == null) {
      throw new StoreException.WrongKey(
          "%s was encrypted with another key than any in %s. Add the key with the id %08x to that file, as a line of its own."
              .formatted(what, file, id),
          unreadable);
    }
    return key;
  }

  public byte[] open(String what, byte[] sealed) {
    return keyOf(what, sealed).open(what, sealed);
  }

  public byte[] open(SealedCell cell, byte[] sealed) {
    return keyOf("A value in the store's table " + cell.column().table(), sealed)
        .open(cell, sealed);
  }

  /** Puts a new key at the top of the file, durably, and keeps all the others. */
  public StoreKey addFirst() {
    try {
      byte[] others = text().getBytes(UTF_8);
      AtomicFiles.writePrivate(
          file,
          out -> {
            out.write(StoreKey.newLine());
            out.write(others);
          });
    } catch (IOException e) {
      throw new StoreException(
          "No key can be added to %s (%s). Put a new key on its first line yourself, keep the others, and rotate again."
              .formatted(file, e),
          e);
    }
    return first();
  }

  private List<StoreKey> read() {
    List<StoreKey> keys =
        text().lines().map(String::strip).filter(line -> !line.isEmpty()).map(this::parse).toList();
    if (keys.isEmpty()) {
      throw new StoreException("The key file %s is empty. %s".formatted(file, REMEDY), null);
    }
    keys.forEach(key -> known.putIfAbsent(key.id(), key));
    return keys;
  }

  private String text() {
    try (InputStream in = Files.newInputStream(file)) {
      return Utf8.decode(in.readNBytes(LARGEST_FILE));
    } catch (IOException e) {
      throw new StoreException(
          "The key file %s is missing or cannot be read. %s".formatted(file, REMEDY), e);
    }
  }

  private StoreKey parse(String line) {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(line);
    } catch (IllegalArgumentException e) {
      // The decoder's message would show a character of the key.
      throw new StoreException("The key file %s is not Base64. %s".formatted(file, REMEDY), null);
    }
    if (bytes.length != StoreKey.KEY_BYTES) {
      throw new StoreException(
          "A key in %s has the wrong length. %s".formatted(file, REMEDY), null);
    }
    return new StoreKey(bytes);
  }
}
