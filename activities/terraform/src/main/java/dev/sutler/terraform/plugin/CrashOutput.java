package dev.sutler.terraform.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps what explains a plugin's end: the start of a Go crash report, or else its last lines. Log
 * lines below the level of errors are dropped, since they quote requests and their secrets.
 */
final class CrashOutput {
  private static final int MOST_LINES = 30;
  private static final int MOST_CHARACTERS = 400;
  private static final Pattern CRASH = Pattern.compile("panic: |fatal error: |SIG[A-Z]+: ");
  private static final Pattern BELOW_ERROR =
      Pattern.compile("\\{\"@(?!.*\"@level\":\"error\")|[-\\d/:.TZ+ ]*\\[(TRACE|DEBUG|INFO|WARN)]");
  private static final Pattern LOGGED =
      Pattern.compile("\\{\"@.*?message\":\"([^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+)");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\t]]");

  private final Deque<String> lines = new ArrayDeque<>();
  private boolean crashed;

  /** Reads to the end of the stream, in bounded memory. */
  void drain(InputStream stream) {
    StringBuilder line = new StringBuilder();
    char[] buffer = new char[8192];
    try (Reader in = new InputStreamReader(stream, StandardCharsets.UTF_8)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            add(whole(line));
            line.setLength(0);
          } else if (line.length() < MOST_CHARACTERS) {
            line.append(buffer[i]);
          }
        }
      }
    } catch (IOException closed) {
      // The process was ended, and its pipes with it.
    }
    add(whole(line));
  }

  /** A line that was cut loses its last word too: the start of a secret would not be masked. */
  private static String whole(StringBuilder line) {
    return line.length() < MOST_CHARACTERS
        ? line.toString()
        : line.substring(0, Math.max(line.lastIndexOf(" "), line.lastIndexOf("\"")) + 1) + "...";
  }

  synchronized void add(String line) {
    if (line.isBlank() || BELOW_ERROR.matcher(line).lookingAt()) {
      return;
    }
    if (!crashed && CRASH.matcher(line).lookingAt()) {
      crashed = true;
      lines.clear();
    }
    if (lines.size() == MOST_LINES) {
      if (crashed) {
        return;
      }
      lines.removeFirst();
    }
    Matcher logged = LOGGED.matcher(line);
    lines.add(CONTROL.matcher(logged.lookingAt() ? logged.group(1) : line).replaceAll(""));
  }

  /** A sentence and the lines, to be appended to a message, or nothing if there are none. */
  synchronized String quote() {
    return lines.isEmpty() ? "" : " Its last words:\n\n" + String.join("\n", lines);
  }
}
