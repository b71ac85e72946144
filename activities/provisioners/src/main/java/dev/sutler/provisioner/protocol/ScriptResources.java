package dev.sutler.provisioner.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the scripts that Sutler sends to hosts. */
public final class ScriptResources {
  private ScriptResources() {}

  /**
   * The scripts, joined. Comments and indentation are left out, as they are sent with every step.
   */
  public static String load(String... names) {
    return Stream.of(names).map(ScriptResources::read).collect(Collectors.joining());
  }

  private static String read(String name) {
    try (InputStream in = Objects.requireNonNull(ScriptResources.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .collect(Collectors.joining("\n", "", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
