package dev.sutler.provisioner.posix;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells the CRLFs that an editor gave a script from those of the data that the script carries. */
final class LineEnds {
  private static final String CRLF = "\r\n";

  /** An escape, a comment, a quoted string, a here-document, or a CRLF that is in none of them. */
  private static final Pattern DATA_OR_CRLF =
      Pattern.compile(
          """
          \\\\. | (?<!\\S)\\#[^\\r\\n]*+ | '[^']*+' | "(?:[^"\\\\]++|\\\\.)*+"
          | <<-?[\\ \\t]*+["'\\\\]?([\\w.-]++)[^\\r\\n]*+\\n.*?^\\t*+\\1$
          | \\r\\n""",
          Pattern.COMMENTS | Pattern.DOTALL | Pattern.MULTILINE | Pattern.UNIX_LINES);

  private LineEnds() {}

  /** The script as it would be had it not been saved on Windows. */
  static String normalized(String script) {
    return savedOnWindows(script) ? script.replace(CRLF, "\n") : script;
  }

  /**
   * A few CRLFs in a script that otherwise has none, or in one that holds binary data, are meant.
   */
  private static boolean savedOnWindows(String script) {
    int windows = script.length() - script.replace(CRLF, "\n").length();
    long lines = script.chars().filter(character -> character == '\n').count();
    return windows > 0
        && script.indexOf('\0') < 0
        && (script.startsWith(CRLF, script.indexOf('\n') - 1) || windows * 2L >= lines)
        && DATA_OR_CRLF.matcher(script).results().map(MatchResult::group).anyMatch(CRLF::equals);
  }
}
