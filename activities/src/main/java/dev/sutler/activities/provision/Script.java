package dev.sutler.activities.provision;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.step.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.List;

/** One script of a remote-exec step, as a POSIX host should get it. */
public final class Script {
  private static final int LARGEST = 8 * 1024 * 1024;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  /** One character for each byte, so that any encoding passes through unchanged. */
  private final String text;

  private Script(byte[] bytes) {
    String raw = new String(bytes, ISO_8859_1);
    if (raw.startsWith(BYTE_ORDER_MARK)) {
      raw = raw.substring(BYTE_ORDER_MARK.length());
    }
    this.text = savedOnWindows(raw) ? raw.replace("\r\n", "\n") : raw;
  }

  static Script of(Content content, Workplace workplace) throws BadStepException {
    return new Script(read(content, workplace));
  }

  /** A script's bytes as they were written. */
  public static byte[] read(Content content, Workplace workplace) throws BadStepException {
    if (content instanceof Content.Text inline) {
      return inline.text().getBytes(UTF_8);
    }
    String path = ((Content.LocalPath) content).path();
    try (InputStream in = Files.newInputStream(workplace.resolve(path))) {
      byte[] bytes = in.readNBytes(LARGEST + 1);
      if (bytes.length > LARGEST) {
        throw new BadStepException(
            "the script "
                + path
                + " is larger than 8 MiB; upload it with a file step and run that");
      }
      return bytes;
    } catch (IOException | InvalidPathException e) {
      throw BadStepException.unreadable(path, e);
    }
  }

  /** A few CRLFs in a script that otherwise has none, or in one that carries data, are meant. */
  private static boolean savedOnWindows(String text) {
    if (text.indexOf('\0') >= 0) {
      return false;
    }
    int windows = text.length() - text.replace("\r\n", "\n").length();
    long lines = text.chars().filter(character -> character == '\n').count();
    return text.startsWith("\r\n", text.indexOf('\n') - 1) || windows * 2L >= lines;
  }

  byte[] bytes() {
    return text.getBytes(ISO_8859_1);
  }

  /**
   * The words that go before the script's path. Naming the interpreter, as the kernel would, lets a
   * script run from a noexec mount.
   */
  List<String> interpreter() {
    if (text.startsWith("\177ELF")) {
      return List.of();
    }
    String line = text.startsWith("#!") ? text.lines().findFirst().orElseThrow().substring(2) : "";
    return line.isBlank()
        ? List.of("/bin/sh")
        : List.of(new String(line.getBytes(ISO_8859_1), UTF_8).strip().split("[ \t]+", 2));
  }
}
