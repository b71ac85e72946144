package dev.sutler.terraform.rerun;

import dev.sutler.base.digest.Digest;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.eval.Scope;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.StepInputs;
import dev.sutler.terraform.step.ResourceSteps;
import dev.sutler.terraform.step.StepDefinition;
import dev.sutler.terraform.step.StepScope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Works out the {@link StepInputs} of an instance's steps, in the same way for a plan and an apply.
 * Instances keep them, so a change to how they are hashed makes every repeatable step run again.
 *
 * @param scope with the instance as {@code self}
 * @param names knows what the configuration's folder is called in this run
 */
public record InputDigests(ResourceSteps steps, StepScope scope, FunctionContext names) {
  /** Of the step with this number. An argument that cannot be evaluated is unknown. */
  public StepInputs of(int number, Value self) {
    StepDefinition step = steps.creation().get(number - 1);
    StepScope own = scope.with(Scope.binding(Map.of("self", seenBy(number, self)), scope.scope()));
    Map<String, List<String>> digests = new TreeMap<>();
    step.inputs()
        .forEach(
            (name, expression) -> {
              Value value =
                  new Diagnostics().attempt(() -> own.evaluate(expression)).orElse(Value.unknown());
              if (step.namesFiles(name) && value.isWhollyKnown() && !value.isNull()) {
                digests.put(name, contents(step, name, StepFiles.texts(expression, own)));
              } else if (!isAsGoodAsAbsent(name, value)) {
                digests.put(name, ArgumentDigest.of(expression, value, own, folders()));
              }
            });
    return asWritten(step, digests);
  }

  /** What is known of a step without evaluating it. */
  public static StepInputs unevaluated(StepDefinition step) {
    return asWritten(step, Map.of()).withUnknown(step.arguments().keySet());
  }

  private static StepInputs asWritten(StepDefinition step, Map<String, List<String>> digests) {
    return new StepInputs(textOf(step, step.inputs()), textOf(step, step.arguments()), digests);
  }

  private static String textOf(StepDefinition step, Map<String, Expression> arguments) {
    Digest digest = new Digest();
    digest.add(step.provisioner());
    arguments.forEach((name, expression) -> digest.add(name, expression.range().text()));
    return digest.finish();
  }

  /** Were what it or a later step captures an input, every run would call for the next. */
  private Value seenBy(int number, Value self) {
    if (!self.isPresent() || steps.captures().isEmpty()) {
      return self;
    }
    Map<String, Value> captured =
        new HashMap<>(self.attribute("captured").orElseThrow().attributes());
    steps.creation().stream()
        .skip(number - 1L)
        .flatMap(step -> step.capture().stream())
        .forEach(
            name ->
                captured.computeIfPresent(name, (key, value) -> value.withMark(Mark.EPHEMERAL)));
    Map<String, Value> attributes = new HashMap<>(self.attributes());
    attributes.put("captured", Value.object(captured));
    return Value.object(attributes);
  }

  private static boolean isAsGoodAsAbsent(String name, Value value) {
    if (!value.isPresent() || value.marks().contains(Mark.EPHEMERAL)) {
      return value.isNull() && !value.marks().contains(Mark.EPHEMERAL);
    }
    return value.type() instanceof Type.Primitive
        ? value.deepUnmarked().equals(Value.of(false)) && !name.equals("content")
        : value.size() == 0;
  }

  private List<String> contents(StepDefinition step, String argument, List<String> paths) {
    Digest digest = new Digest();
    boolean uploaded = argument.equals("source");
    for (String written : paths) {
      Optional<Path> path =
          StepFiles.resolve(written, scope)
              .map(file -> names.folderCopy().map(copy -> copy.inCopy(file)).orElse(file));
      Optional<String> content = path.flatMap(file -> SentFiles.digestOf(file, uploaded));
      if (content.isEmpty()) {
        return StepInputs.MISSING;
      }
      digest.add(content.get(), uploaded ? nameOnHost(step, written, path.get()) : "");
    }
    return List.of(digest.finish());
  }

  /** An upload keeps its name if it is a whole folder, or a file that is put into one. */
  private String nameOnHost(StepDefinition step, String written, Path path) {
    boolean kept =
        Files.isDirectory(path)
            ? !written.endsWith("/") && !path.normalize().equals(scope.folder())
            : Stream.ofNullable(step.arguments().get("destination"))
                .flatMap(destination -> StepFiles.texts(destination, scope).stream())
                .anyMatch(destination -> destination.endsWith("/") || destination.endsWith("\\"));
    return kept ? String.valueOf(path.normalize().getFileName()) : "";
  }

  /** The longer first, as one may lie inside the other. */
  private List<String> folders() {
    return Stream.of(names.workingFolder(), names.callerFolder())
        .filter(folder -> folder.getParent() != null)
        .map(Path::toString)
        .sorted(Comparator.comparing(String::length).reversed())
        .toList();
  }
}
