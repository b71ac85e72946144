package dev.sutler.runtime.preview;

import dev.sutler.terraform.advice.shell.CommandNeeds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Where steps would find on a shared worker other things than they do at the command line. */
public final class CallerDifferences {
  private static final int MOST_NAMED = 10;

  /** A shell sets these itself. */
  private static final Set<String> OF_THE_SHELL =
      Set.of("PWD", "OLDPWD", "SHLVL", "_", "IFS", "PPID", "RANDOM", "LINENO", "OPTIND");

  private final SortedMap<String, String> variables = new TreeMap<>();
  private final Map<String, String> notUploaded = new LinkedHashMap<>();
  private final Map<String, String> elsewhere = new LinkedHashMap<>();
  private final boolean hasLocalSteps;

  /**
   * Looks through the steps.
   *
   * @param withheld the names of the caller's variables that do not travel with the run
   * @param onWorker the names of the variables that steps will get
   * @param folder the configuration's folder on the worker
   * @param roots the uploaded folder on the worker, under each name that it has
   */
  public CallerDifferences(
      List<StepSurvey.Entry> steps,
      List<String> withheld,
      Set<String> onWorker,
      Path folder,
      List<Path> roots) {
    hasLocalSteps = steps.stream().anyMatch(StepSurvey.Entry::local);
    List<String> lacking =
        withheld.stream()
            .filter(name -> !onWorker.contains(name) && !OF_THE_SHELL.contains(name))
            .toList();
    Set<CommandNeeds> seen = new HashSet<>();
    for (StepSurvey.Entry step : steps) {
      Stream<Path> paths = step.files().stream();
      if (seen.add(step.needs())) {
        lacking.stream()
            .filter(step.needs()::reads)
            .forEach(name -> variables.putIfAbsent(name, step.name()));
        paths = Stream.concat(paths, step.needs().paths().stream());
      }
      paths.forEach(path -> note(path, step.name(), folder, roots));
    }
  }

  private void note(Path path, String step, Path folder, List<Path> roots) {
    Path plain = path.normalize();
    boolean relative = path.startsWith(folder);
    if (roots.stream().noneMatch(plain::startsWith)) {
      if (relative) {
        notUploaded.putIfAbsent(folder.relativize(plain).toString(), step);
      } else if (!StepSurvey.isOfTheSystem(plain)) {
        elsewhere.putIfAbsent(plain.toString(), step);
      }
    } else if (relative && !plain.startsWith(folder) && !Files.exists(plain)) {
      elsewhere.putIfAbsent(folder.relativize(plain).toString(), step);
    }
  }

  /** Why the plan cannot be applied as its author expects; empty if it can. */
  public List<String> errors() {
    List<String> found = new ArrayList<>();
    if (!variables.isEmpty()) {
      found.add(
          """
          Steps read variables that are set here and that the shared worker lacks: %s. \
          Send them with the run: -pass-env=%s. To run without them, unset them."""
              .formatted(listed(variables), String.join(",", variables.keySet())));
    }
    if (!notUploaded.isEmpty()) {
      found.add(
          """
          Steps use paths outside the folder that is uploaded to the shared worker: %s. \
          Move each into the folder, or link to it from there."""
              .formatted(listed(notUploaded)));
    }
    return found;
  }

  /** What may be meant for the worker's machine as well as for the caller's. */
  public List<String> warnings() {
    List<String> found = new ArrayList<>();
    if (hasLocalSteps) {
      found.add(
          "local-exec runs on the shared worker, in a copy of your folder. The files that it writes stay there.");
    }
    if (!elsewhere.isEmpty()) {
      found.add(
          "These are paths on the shared worker, not on this machine: %s."
              .formatted(listed(elsewhere)));
    }
    return found;
  }

  private static String listed(Map<String, String> steps) {
    List<String> named =
        steps.entrySet().stream()
            .limit(MOST_NAMED)
            .map(entry -> "%s (%s)".formatted(entry.getKey(), entry.getValue()))
            .toList();
    int more = steps.size() - named.size();
    return String.join(", ", named) + (more > 0 ? " and " + more + " more" : "");
  }
}
