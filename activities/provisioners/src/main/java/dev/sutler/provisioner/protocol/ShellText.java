package dev.sutler.provisioner.protocol;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes POSIX shell in which text stays text. */
public final class ShellText {
  private static final int BYTES_PER_PRINTF = 16 * 1024;

  private ShellText() {}

  /** One word that stands for exactly this text. */
  public static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  public static String words(List<String> texts) {
    return texts.stream().map(ShellText::quote).collect(joining(" "));
  }

  /** Null is the empty text. */
  public static String assign(String name, @Nullable Object value) {
    return name + "=" + quote(Objects.toString(value, "")) + "\n";
  }

  /** One word for a path on a host: {@code ~} is home, and no path can pass for an option. */
  public static String hostPath(String path) {
    if (path.equals("~") || path.startsWith("~/")) {
      return "\"$HOME\"" + quote(path.substring(1));
    }
    return path.startsWith("/") ? quote(path) : "\"$PWD\"" + quote("/" + path);
  }

  /** A command that prints exactly these bytes, whatever they are, with no process of its own. */
  public static String print(byte[] bytes) {
    StringBuilder command = new StringBuilder("{ printf '");
    for (int i = 0; i < bytes.length; i++) {
      boolean first = i % BYTES_PER_PRINTF == 0;
      if (first && i > 0) {
        command.append("' && printf '");
      }
      int value = bytes[i] & 0xff;
      if (first || value < ' ' || value > '~' || value == '\'' || value == '\\' || value == '%') {
        command.append('\\').append(value >> 6).append((value >> 3) & 7).append(value & 7);
      } else {
        command.append((char) value);
      }
    }
    return command.append("'; }").toString();
  }
}
