package dev.sutler.runtime.preview;

import dev.sutler.base.digest.Digest;
import dev.sutler.language.value.Type;
import dev.sutler.runtime.document.StepFingerprints;
import dev.sutler.runtime.document.StepFingerprints.Hashed;
import dev.sutler.terraform.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Hashes what a plan's steps will run and send. It is taken with the plan, and again just before
 * the first change: what the run itself writes comes after both.
 */
public final class PlannedContent {
  private final Plan plan;
  private final List<StepSurvey.Entry> steps;
  private final List<Path> paths = new ArrayList<>();
  private final List<Hashed> files = new ArrayList<>();
  private final List<Hashed> arguments = new ArrayList<>();

  /** Reads the files now. Those that are {@code leftBySteps} are no part of what is reviewed. */
  public PlannedContent(
      Path folder, Plan plan, List<StepSurvey.Entry> steps, Predicate<Path> leftBySteps) {
    this.plan = plan;
    this.steps = steps;
    Set<Path> seen = new HashSet<>();
    for (StepSurvey.Entry step : steps) {
      for (Path file : step.files()) {
        if (seen.add(file.normalize())) {
          Path shown = file.startsWith(folder) ? folder.relativize(file) : file;
          String name = shown.toString().isEmpty() ? "the folder" : shown.toString();
          paths.add(file);
          files.add(
              new Hashed(
                  "%s, which %s uses,".formatted(name, step.name()),
                  shown.isAbsolute() ? null : shown.toString(),
                  PathDigest.of(file, leftBySteps)));
        }
      }
      arguments.add(new Hashed("an argument of " + step.name(), null, step.arguments()));
    }
  }

  /** What is kept with the plan. {@code keyed} hashes a text with a key that readers lack. */
  public StepFingerprints fingerprints(UnaryOperator<String> keyed) {
    Digest all = new Digest();
    all.add(plan.digest());
    Stream.concat(files.stream(), arguments.stream()).forEach(hashed -> all.add(hashed.hash()));
    return new StepFingerprints(
        files, arguments, steps.isEmpty() ? plan.digest() : keyed.apply(all.finish()));
  }

  /** Names the first thing that is not as it was planned. */
  public Optional<String> firstChangeSince(StepFingerprints planned) {
    for (int i = 0; i < Math.min(files.size(), planned.files().size()); i++) {
      String hash = files.get(i).hash();
      if (!hash.equals(planned.files().get(i).hash())
          && !(hash.equals(PathDigest.NOTHING) && isMadeByTheRun(paths.get(i)))) {
        return Optional.of(planned.files().get(i).name());
      }
    }
    for (int i = 0; i < Math.min(arguments.size(), planned.arguments().size()); i++) {
      if (!arguments.get(i).hash().equals(planned.arguments().get(i).hash())) {
        return Optional.of(planned.arguments().get(i).name());
      }
    }
    return files.size() == planned.files().size()
        ? Optional.empty()
        : Optional.of("the set of files that its steps use");
  }

  /** Names the first planned file that is another in this fresh copy of the source. */
  public static Optional<String> firstChangeIn(
      Path folder, StepFingerprints planned, Predicate<Path> leftBySteps) {
    return planned.files().stream()
        .filter(
            file ->
                file.path() != null
                    && !PathDigest.of(folder.resolve(file.path()), leftBySteps).equals(file.hash()))
        .map(Hashed::name)
        .findFirst();
  }

  /** An artefact of an earlier run may be gone by now, as in a fresh checkout, and built again. */
  private boolean isMadeByTheRun(Path file) {
    Path wanted = file.normalize();
    String name = String.valueOf(wanted.getFileName());
    return steps.stream()
            .takeWhile(step -> !step.files().contains(file))
            .flatMap(step -> step.needs().paths().stream())
            .anyMatch(path -> path.normalize().equals(wanted))
        || plan.effectiveChanges().stream()
            .filter(change -> change.action().creates() && change.after().isPresent())
            .flatMap(change -> change.after().deepUnmarked().attribute("filename").stream())
            .filter(written -> written.isPresent() && written.type().equals(Type.STRING))
            .anyMatch(written -> ("/" + written.asString()).endsWith("/" + name));
  }
}
