package dev.sutler.terraform.advice;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code sutler:ignore} comments of one file. */
final class IgnoreComments {
  private static final Pattern COMMENT =
      Pattern.compile(
          "(?:#|//|/\\*)[ \\t]*+sutler:ignore\\b[ \\t]*+((?:[\\w-]++(?:,[ \\t]*+)?)*+)");
  private static final Pattern ONLY_COMMENT = Pattern.compile("[ \\t]*+(#|//|/\\*)");

  private final Map<Integer, Set<String>> namesByLine = new HashMap<>();
  private final List<Diagnostic> mistakes = new ArrayList<>();

  /** A comment covers its own line; on a line of its own, also the next that is no comment. */
  IgnoreComments(SourceFile file) {
    if (!file.text().contains("sutler:ignore")) {
      return;
    }
    Set<String> names = new HashSet<>();
    int start = 0;
    for (String line : file.text().split("\n", -1)) {
      Matcher comment = COMMENT.matcher(line);
      if (comment.find()) {
        SourceRange place = file.range(start + comment.start(), start + comment.end());
        for (String name : comment.group(1).split(",\\s*", 0)) {
          names.add(name);
          Advice.complaintAbout(name)
              .map(
                  why ->
                      Diagnostic.warning(
                          "unknown-advice", "This comment silences nothing", why, place))
              .ifPresent(mistakes::add);
        }
      }
      if (!names.isEmpty() && !ONLY_COMMENT.matcher(line).lookingAt()) {
        namesByLine.put(file.range(start, start).line(), Set.copyOf(names));
        names.clear();
      }
      start += line.length() + 1;
    }
  }

  boolean silences(String name, int line) {
    return namesByLine.getOrDefault(line, Set.of()).contains(name);
  }

  /** A warning for each name that no advice has. */
  List<Diagnostic> mistakes() {
    return mistakes;
  }
}
