package dev.sutler.subscribers.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes text from hosts and users harmless in a chat, and cuts it to size. A size is in bytes at
 * the worst that any service's escaping makes of a character.
 */
final class ChatEscaping {
  static final String INVISIBLE_BREAK = "\u200B";

  private static final Pattern TERMINAL_CODES =
      Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]|\\e\\][^\\a\\e\\n]*(?:\\a|\\e\\\\)");

  /** Among them those that reverse the direction of writing. */
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}&&[^\\n\\t]]");

  /** The places inside a web address, a Markdown link and a mention. */
  private static final Pattern LIVE =
      Pattern.compile("(?i)(?<=:)(?=//)|(?<=www)(?=\\.)|(?<=\\])(?=\\()|(?<=(?<!\\w)@)(?=\\w)");

  /** What the text of a message cannot hold as it is, in one service or both. */
  private static final Pattern ALTERED =
      Pattern.compile("[`<\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n]]+");

  private static final int ESCAPED = 6;

  private ChatEscaping() {}

  /** The start of the text, on one line. */
  static String line(String text, int size) {
    return start(text.replaceAll("\\R+", " "), size);
  }

  static String start(String text, int size) {
    String clean = clean(text);
    int kept = fitting(clean, size);
    return kept == clean.length() ? clean : clean.substring(0, kept) + "…";
  }

  static String end(String text, int size) {
    String clean = clean(text);
    int kept = fitting(new StringBuilder(clean).reverse().toString(), size);
    return kept == clean.length() ? clean : "…" + clean.substring(clean.length() - kept);
  }

  /**
   * Respells a command whose words are bare or in single quotes, so that a POSIX shell reads it the
   * same, and no escaping finds anything in it to change.
   */
  static String command(String command) {
    String spelled =
        ALTERED
            .matcher(command)
            .replaceAll(found -> Matcher.quoteReplacement(printed(found.group())));
    return LIVE.matcher(spelled).replaceAll("''").replaceAll("\\{(?=\\{)", "{''");
  }

  /** Leaves the single quotes, has printf write the text, and enters them again. */
  private static String printed(String text) {
    StringBuilder octal = new StringBuilder();
    for (byte part : text.getBytes(UTF_8)) {
      octal.append("\\%03o".formatted(Byte.toUnsignedInt(part)));
    }
    return "'\"$(printf '" + octal + "')\"'";
  }

  static int size(String text) {
    return clean(text).chars().map(ChatEscaping::weight).sum();
  }

  private static String clean(String text) {
    String plain = TERMINAL_CODES.matcher(text).replaceAll("").replaceAll("\\R", "\n");
    return LIVE.matcher(UNPRINTABLE.matcher(plain).replaceAll("").stripTrailing())
        .replaceAll(INVISIBLE_BREAK);
  }

  /** How many of the first chars fit, never half a surrogate pair. */
  private static int fitting(String text, int size) {
    int used = 0;
    for (int i = 0; i < text.length(); i++) {
      used += weight(text.charAt(i));
      if (used > size) {
        return Character.isLowSurrogate(text.charAt(i)) ? i - 1 : i;
      }
    }
    return text.length();
  }

  private static int weight(int character) {
    if (character > '~' || "&<>`{".indexOf(character) >= 0) {
      return ESCAPED;
    }
    return character < ' ' || character == '"' || character == '\\' ? 2 : 1;
  }
}
