package dev.sutler.activities.provision;

import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Looks at an attempt through a shell, which looks once for each empty line that it is sent. */
final class ShellLooks implements Looks {
  private final Exchange exchange;

  /** The log whose bytes are arriving. */
  private @Nullable Log reading;

  ShellLooks(Exchange exchange) {
    this.exchange = exchange;
  }

  @Override
  public Event next(Duration pause, Log out, @Nullable Log err)
      throws IOException, InterruptedException {
    Event event = exchange.next(pause, this::receive);
    switch (event.name()) {
      case "" -> askForLook();
      case "out" -> reading = out;
      case "err" -> reading = err;
      case "out64" -> decode(event.detail(), out);
      case "err64" -> decode(event.detail(), err);
      case "pause" -> reading = null;
      default -> {
        return event;
      }
    }
    return Event.SILENCE;
  }

  private void askForLook() throws InterruptedException {
    if (reading == null) {
      exchange.send("\n");
    }
  }

  private void receive(byte[] bytes, int offset, int length) {
    if (reading != null) {
      reading.accept(bytes, offset, length);
    }
  }

  /** Output that has come as text, by a way that might change raw bytes. */
  private static void decode(String base64, @Nullable Log log) throws IOException {
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new IOException("the output was damaged on its way", e);
    }
    if (log != null) {
      log.accept(bytes, 0, bytes.length);
    }
  }
}
