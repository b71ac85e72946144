package dev.sutler.activities.provision.windows;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sutler.activities.provision.Resources;
import java.util.Base64;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the program that Sutler runs on a host, and writes requests to it. The program is the same
 * for all steps and requests are only data, so no text of a user's is parsed as PowerShell, or
 * reaches the event log in which Windows records scripts.
 */
final class PowerShell {

  /** Means the same to cmd.exe and to PowerShell, either of which may be the default shell. */
  static final String COMMAND_LINE =
      "powershell -NoProfile -NonInteractive -InputFormat None -EncodedCommand "
          + Base64.getEncoder().encodeToString(load("bootstrap.ps1").getBytes(UTF_16LE));

  /** The first line of input. */
  static final String PROGRAM =
      words(
              Stream.of("system", "stand-in", "common", "runner", "follow", "upload", "serve")
                  .map(name -> load(name + ".ps1"))
                  .collect(joining()))
          + "\n";

  private PowerShell() {}

  /** Each value's text in base64, parted by spaces. Null is the empty text. */
  static String words(@Nullable Object... values) {
    return Stream.of(values)
        .map(value -> Objects.toString(value, "").getBytes(UTF_8))
        .map(Base64.getEncoder()::encodeToString)
        .collect(joining(" "));
  }

  private static String load(String name) {
    return Resources.script(PowerShell.class, name);
  }
}
