package dev.sutler.store.backup;

import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads what {@link SealedOutput} wrote, and gives no byte that it has not authenticated. It throws
 * {@link EOFException} if the stream is cut short, and {@link StoreException} for other damage.
 */
final class SealedInput extends InputStream {

  private final DataInputStream in;
  private final Keyring keys;
  private final String what;
  private ByteBuffer piece = ByteBuffer.allocate(0);
  private @Nullable StoreKey key;
  private @Nullable UUID id;
  private long number;
  private boolean last;

  SealedInput(InputStream in, Keyring keys, String what) {
    this.in = new DataInputStream(in);
    this.keys = keys;
    this.what = what;
  }

  @Override
  public int read() throws IOException {
    return fill() ? Byte.toUnsignedInt(piece.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!fill()) {
      return -1;
    }
    int part = Math.min(length, piece.remaining());
    piece.get(into, offset, part);
    return part;
  }

  private boolean fill() throws IOException {
    while (!piece.hasRemaining() && !last) {
      next();
    }
    return piece.hasRemaining();
  }

  private void next() throws IOException {
    int length = in.readInt();
    require(length > 0 && length <= 2 * SealedOutput.PIECE_BYTES);
    byte[] sealed = new byte[length];
    in.readFully(sealed);
    if (key == null) {
      key = keys.keyOf(what, sealed);
    }
    piece = ByteBuffer.wrap(key.open(what, sealed));
    require(piece.remaining() > 3 * Long.BYTES);
    last = piece.get() == 1;
    require(piece.getLong() == number);
    number++;
    UUID stream = new UUID(piece.getLong(), piece.getLong());
    require(id == null || id.equals(stream));
    id = stream;
    require(!last || in.read() < 0);
  }

  private void require(boolean sound) {
    if (!sound) {
      throw new StoreException(what + " is damaged: it fails its integrity check.", null);
    }
  }
}
