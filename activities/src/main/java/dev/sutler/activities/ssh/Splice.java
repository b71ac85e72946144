package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Background;
import java.io.Closeable;
import java.io.IOException;

/** Copies between two pipes until either ends, and then ends both. */
final class Splice {

  private Splice() {}

  static void join(Pipe one, Pipe other) {
    Background.run(() -> carry(one, other));
    Background.run(() -> carry(other, one));
  }

  private static void carry(Pipe from, Pipe to) {
    byte[] buffer = new byte[32 * 1024];
    try {
      for (int count; (count = from.in().read(buffer)) >= 0; ) {
        to.out().write(buffer, 0, count);
        to.out().flush();
      }
    } catch (IOException | IllegalStateException e) {
      // Whoever is at the ends learns of a break by the closing.
    } finally {
      close(from.ending());
      close(to.ending());
    }
  }

  static void close(Closeable ending) {
    try {
      ending.close();
    } catch (IOException e) {
      // It is of no more use either way.
    }
  }
}
