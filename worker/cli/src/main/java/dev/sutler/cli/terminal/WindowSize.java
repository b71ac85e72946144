package dev.sutler.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;

/** The size of a terminal's window, in cells. */
public record WindowSize(int columns, int rows) {
  private static final WindowSize USUAL = new WindowSize(80, 24);

  /** Asks this process's terminal, through {@code stty} since Java 17 has no way of its own. */
  static WindowSize measure() {
    try {
      Process stty =
          new ProcessBuilder("stty", "size")
              .redirectInput(new File("/dev/tty"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (InputStream answer = stty.getInputStream()) {
        String[] size = new String(answer.readAllBytes(), UTF_8).strip().split(" ", -1);
        WindowSize window =
            new WindowSize(Integer.parseInt(size[size.length - 1]), Integer.parseInt(size[0]));
        return window.columns > 0 && window.rows > 0 ? window : USUAL;
      }
    } catch (IOException | NumberFormatException e) {
      return USUAL;
    }
  }
}
