package dev.sutler.store.sql;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The small values that were sealed or opened last, as decrypting and parsing a row costs many
 * times what fetching it does. One is found only by its cell and all its sealed bytes, so it is
 * never stale, and a row that was damaged or moved is still refused. Safe for many threads.
 */
public final class OpenedValues {
  private static final int MOST = 512;
  private static final int LARGEST_BYTES = 16 << 10;

  private record Key(SealedCell cell, ByteBuffer sealed, Class<?> type) {
    /**
     * The header ends in a random nonce, which tells values apart as well as all their bytes do.
     */
    @Override
    public int hashCode() {
      return sealed.slice(0, Math.min(sealed.limit(), StoreKey.HEADER_BYTES)).hashCode();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key
          && sealed.equals(key.sealed)
          && cell.equals(key.cell)
          && type.equals(key.type);
    }
  }

  private final Map<Key, Object> latest = new LinkedHashMap<>(MOST, 0.75f, true);

  <T> T get(SealedCell cell, byte[] sealed, Class<T> type, Supplier<T> opening) {
    if (sealed.length > LARGEST_BYTES) {
      return opening.get();
    }
    Key key = new Key(cell, ByteBuffer.wrap(sealed), type);
    T value;
    synchronized (latest) {
      value = type.cast(latest.get(key));
    }
    if (value == null) {
      value = opening.get();
      synchronized (latest) {
        latest.put(key, value);
        if (latest.size() > MOST) {
          latest.remove(latest.keySet().iterator().next());
        }
      }
    }
    return value;
  }
}
