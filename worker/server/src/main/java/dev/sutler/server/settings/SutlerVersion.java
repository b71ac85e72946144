package dev.sutler.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The version of this build. */
public final class SutlerVersion {
  private SutlerVersion() {}

  public static String current() {
    try (InputStream file =
        Objects.requireNonNull(SutlerVersion.class.getResourceAsStream("version.txt"))) {
      return new String(file.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
