package dev.sutler.language.function.file;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/** Paths as text, with no look at any file system. */
public final class SlashPaths {
  private SlashPaths() {}

  /** The shortest path that means the same: no empty or "." step, and ".." only at the start. */
  public static String clean(String path) {
    boolean rooted = path.startsWith("/");
    Deque<String> steps = new ArrayDeque<>();
    for (String step : path.split("/", -1)) {
      if (step.equals("..") && (rooted || (!steps.isEmpty() && !steps.getLast().equals("..")))) {
        steps.pollLast();
      } else if (!step.isEmpty() && !step.equals(".")) {
        steps.add(step);
      }
    }
    return rooted ? "/" + String.join("/", steps) : steps.isEmpty() ? "." : String.join("/", steps);
  }

  public static String directory(String path) {
    return clean(path.substring(0, path.lastIndexOf('/') + 1));
  }

  public static String base(String path) {
    return Stream.of(path.split("/", -1))
        .filter(step -> !step.isEmpty())
        .reduce((earlier, later) -> later)
        .orElse(path.isEmpty() ? "." : "/");
  }
}
