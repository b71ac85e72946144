package dev.sutler.language.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sutler.language.function.file.SlashPaths;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.ValueException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The patterns of {@code fileset}: {@code *}, {@code ?}, {@code [a-z]}, <code>{a,b}</code>, and
 * {@code **} as a whole step for any number of folders, none included, which the JDK's globs lack.
 */
final class Glob {
  private Glob() {}

  /** The regular files that match, relative to the folder. */
  static List<String> files(Path folder, String pattern) {
    String glob = SlashPaths.clean("./" + pattern);
    int fixed =
        (int) glob.chars().takeWhile(character -> "*?[{\\\0".indexOf(character) < 0).count();
    int cut = glob.lastIndexOf('/', fixed) + 1;
    Path start = FileAccess.resolve(folder, glob.substring(0, cut)).normalize();
    String rest = glob.substring(cut);
    Pattern wanted = compile(rest);
    int depth = rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length;
    List<String> found = new ArrayList<>();
    try {
      Files.walkFileTree(
          start,
          Set.of(FileVisitOption.FOLLOW_LINKS),
          depth,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
              if (attributes.isRegularFile()
                  && !file.equals(start)
                  && wanted.matches(start.relativize(file).toString())) {
                found.add(folder.relativize(file).toString());
                Limits.checkElements(found.size());
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure)
                throws IOException {
              if (failure instanceof NoSuchFileException
                  || failure instanceof AccessDeniedException
                  || failure instanceof FileSystemLoopException) {
                return FileVisitResult.CONTINUE;
              }
              throw failure;
            }
          });
    } catch (IOException failure) {
      throw FileAccess.unreadable(failure);
    }
    return found;
  }

  private static Pattern compile(String glob) {
    StringBuilder regex = new StringBuilder();
    int braces = 0;
    int at = 0;
    while (at < glob.length()) {
      boolean stepStart = at == 0 || glob.charAt(at - 1) == '/';
      if (stepStart && (glob.startsWith("**/", at) || glob.substring(at).equals("**"))) {
        regex.append(at + 2 == glob.length() ? ".*" : "(?:.*/)?");
        at += 3;
        continue;
      }
      int point = glob.codePointAt(at);
      at += Character.charCount(point);
      if (point == '[') {
        int end = glob.indexOf(']', at);
        if (end <= at) {
          throw malformed();
        }
        regex.append('[').append(glob.substring(at, end).replace("[", "\\[")).append(']');
        at = end + 1;
      } else if (point == '\\' && at < glob.length()) {
        regex.append(Pattern.quote(glob.substring(at, ++at)));
      } else {
        braces += point == '{' ? 1 : 0;
        regex.append(translate(point, braces > 0));
        braces -= point == '}' && braces > 0 ? 1 : 0;
      }
    }
    try {
      return Pattern.compile(regex.toString(), Pattern.DOTALL);
    } catch (PatternSyntaxException quotingThePattern) {
      throw malformed();
    }
  }

  private static String translate(int point, boolean inBraces) {
    return switch (point) {
      case '*' -> "[^/]*";
      case '?' -> "[^/]";
      case '{' -> "(?:";
      case ',' -> inBraces ? "|" : ",";
      case '}' -> inBraces ? ")" : "\\}";
      default -> Pattern.quote(Character.toString(point));
    };
  }

  private static ValueException malformed() {
    return new ValueException("the pattern has a bracket or brace that is empty or never closed");
  }
}
