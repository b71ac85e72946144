package dev.sutler.provisioner.posix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** One script of a remote-exec step, as a POSIX host should get it. */
final class RemoteScript {

  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** How a shell script names its own file. */
  private static final Pattern DOLLAR_ZERO = Pattern.compile("\\$\\{?(0|BASH_SOURCE)");

  /** How scripts in other languages do. */
  private static final Pattern OWN_PATH = Pattern.compile("(?i)__file__|argv\\[0]");

  /** One character for each byte, so that any encoding passes through unchanged. */
  private final String text;

  RemoteScript(byte[] bytes) {
    String raw = new String(bytes, ISO_8859_1);
    if (raw.startsWith(BYTE_ORDER_MARK)) {
      raw = raw.substring(BYTE_ORDER_MARK.length());
    }
    this.text = LineEnds.normalized(raw);
  }

  byte[] bytes() {
    return text.getBytes(ISO_8859_1);
  }

  boolean isBinary() {
    return text.startsWith("\177ELF");
  }

  /**
   * The mode for chmod, or empty if it is enough that its owner can read it. A script that names
   * its own file may start itself again, also as another user.
   */
  String mode(Predicate<String> isPrivate) {
    if (isBinary()) {
      return "700";
    }
    if (!DOLLAR_ZERO.matcher(text).find()) {
      return OWN_PATH.matcher(text).find() ? "700" : "";
    }
    return isPrivate.test(new String(bytes(), UTF_8)) ? "700" : "755";
  }

  /**
   * The words that go before the script's path. Naming the interpreter, as the kernel would, lets a
   * script run from a noexec mount.
   */
  List<String> interpreter() {
    if (isBinary()) {
      return List.of();
    }
    String line = text.startsWith("#!") ? text.lines().findFirst().orElseThrow().substring(2) : "";
    return line.isBlank()
        ? List.of("/bin/sh")
        : List.of(new String(line.getBytes(ISO_8859_1), UTF_8).strip().split("[ \t]+", 2));
  }
}
