package dev.sutler.store.backup;

import dev.sutler.store.sql.StoreKey;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/**
 * Encrypts a stream as pieces, each a length and a sealed value. Inside its seal a piece has the
 * stream's random id, its own number and whether it is the last, so that none can be dropped, moved
 * or taken from another stream. Only {@link #finish} makes the stream whole.
 */
final class SealedOutput extends OutputStream {

  static final int PIECE_BYTES = 1 << 16;

  private final DataOutputStream out;
  private final StoreKey key;
  private final UUID id = UUID.randomUUID();
  private final ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES);
  private long number;

  SealedOutput(OutputStream out, StoreKey key) {
    this.out = new DataOutputStream(out);
    this.key = key;
    begin();
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      if (!piece.hasRemaining()) {
        send();
        begin();
      }
      int part = Math.min(length - done, piece.remaining());
      piece.put(bytes, offset + done, part);
      done += part;
    }
  }

  void finish() throws IOException {
    piece.put(0, (byte) 1);
    send();
    out.flush();
  }

  private void begin() {
    piece.clear().put((byte) 0).putLong(number++);
    piece.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
  }

  private void send() throws IOException {
    byte[] sealed = key.seal(Arrays.copyOf(piece.array(), piece.position()));
    out.writeInt(sealed.length);
    out.write(sealed);
  }
}
