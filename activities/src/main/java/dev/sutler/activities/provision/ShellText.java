package dev.sutler.activities.provision;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes POSIX shell in which text stays text, and holds the scripts that Sutler sends. */
final class ShellText {
  static final String COMMON = load("common.sh");
  static final String OPEN = load("open.sh");
  static final String RUNNER = load("runner.sh");
  static final String FOLLOW = load("follow.sh");
  static final String HALT = load("halt.sh");
  static final String UPLOAD = load("upload.sh");

  private static final int BYTES_PER_PRINTF = 16 * 1024;

  private ShellText() {}

  /** One word that stands for exactly this text. */
  static String quote(String text) {
    return "'" + text.replace("'", "'\\''") + "'";
  }

  static String words(List<String> texts) {
    return texts.stream().map(ShellText::quote).collect(joining(" "));
  }

  static String assign(String name, Object value) {
    return name + "=" + quote(value.toString()) + "\n";
  }

  /** One word for a path on a host: {@code ~} is home, and no path can pass for an option. */
  static String hostPath(String path) {
    if (path.equals("~") || path.startsWith("~/")) {
      return "\"$HOME\"" + quote(path.substring(1));
    }
    return path.startsWith("/") ? quote(path) : "\"$PWD\"" + quote("/" + path);
  }

  /** A command that prints exactly these bytes, whatever they are, with no process of its own. */
  static String print(byte[] bytes) {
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

  private static String load(String name) {
    return Resources.script(ShellText.class, name);
  }
}
