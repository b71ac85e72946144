package dev.sutler.runtime.preview;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.digest.Digest;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.advice.shell.CommandNeeds;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.Operation;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.step.DestroyHooks;
import dev.sutler.terraform.step.ResourceSteps;
import dev.sutler.terraform.step.StepPreview;
import dev.sutler.terraform.step.StepScope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Evaluates every step of a plan as far as it is known, and finds the files that each reads. It
 * changes nothing and opens no ephemeral resource.
 */
public final class StepSurvey {
  private static final long LARGEST_SCRIPT = 1 << 20;

  private static final Pattern OF_THE_SYSTEM =
      Pattern.compile("/(dev|proc|sys|bin|sbin|lib|usr/(local/)?(s?bin|lib|share))(/.*)?|/");

  private final RunInputs inputs;
  private final FunctionContext names;
  private final List<Entry> entries = new ArrayList<>();
  private final Set<Path> read = new LinkedHashSet<>();
  private final Map<Path, Optional<String>> scripts = new HashMap<>();
  private final Map<List<?>, CommandNeeds> needs = new HashMap<>();

  /**
   * One step of one instance.
   *
   * @param name as a message names it
   * @param arguments the digest of its arguments
   * @param local whether it runs a command on the worker
   * @param files those that it sends or runs, and those that functions read for it. A file behind a
   *     local value is listed for the first step that needs it.
   */
  public record Entry(
      String name, String arguments, boolean local, CommandNeeds needs, List<Path> files) {}

  private StepSurvey(RunInputs inputs) {
    this.inputs = inputs;
    this.names = inputs.functionContext(FunctionContext.Phase.PLAN);
  }

  /** The steps in the order of the plan, which was made from this state. */
  public static List<Entry> of(RunInputs inputs, Plan plan, State state) {
    StepSurvey survey = new StepSurvey(inputs);
    if (plan.operations().stream().anyMatch(operation -> !operation.steps().isEmpty())) {
      survey.walk(plan, state);
    }
    return survey.entries;
  }

  private void walk(Plan plan, State state) {
    ValidatedConfiguration validated = ValidatedConfiguration.of(inputs);
    Map<String, Instance> instances = new LinkedHashMap<>();
    state.instances().forEach(instance -> instances.put(instance.id(), instance));
    plan.vanished().forEach(instance -> instances.remove(instance.id()));
    plan.updatedRecords().forEach(instance -> instances.put(instance.id(), instance));
    RunScope before = RunScope.forPreview(validated, read::add);
    RunScope after = RunScope.forPreview(validated, read::add);
    for (ResourceBlock block : validated.blocks()) {
      before.open(block.address());
      after.open(block.address());
    }
    Map<InstanceAddress, Change> changes = new HashMap<>();
    plan.effectiveChanges().stream()
        .filter(change -> change.deposedKey() == null)
        .forEach(change -> changes.put(change.address(), change));
    for (Instance instance : instances.values()) {
      before.put(instance);
      if (!changes.containsKey(instance.address())) {
        after.put(instance);
      }
    }
    changes.values().stream()
        .filter(change -> change.action() != ChangeAction.DELETE)
        .filter(change -> validated.block(change.address().block()).isPresent())
        .forEach(change -> after.put(change.address(), planned(validated, change)));
    DestroyHooks hooks = new DestroyHooks();
    for (Operation operation : plan.operations()) {
      for (PlannedStep step : operation.steps()) {
        InstanceAddress address = operation.address();
        if (operation.kind() == Operation.Kind.DESTROY) {
          Instance instance = Objects.requireNonNull(instances.get(operation.instanceId()));
          StepScope scope = before.in(instance, instance.hooks().captures());
          add(
              "destroy hook %d of %s".formatted(step.number(), address),
              StepPreview.of(hooks, instance.hooks(), step.number(), scope));
        } else {
          Change change = changes.get(address);
          StepScope scope =
              after.in(address, change == null ? Value.unknown() : planned(validated, change));
          add(
              "step %d of %s".formatted(step.number(), address),
              StepPreview.of(stepsOf(validated, address).creation().get(step.number() - 1), scope));
        }
      }
    }
  }

  private static ResourceSteps stepsOf(ValidatedConfiguration validated, InstanceAddress address) {
    return validated.block(address.block()).orElseThrow().steps();
  }

  private static Value planned(ValidatedConfiguration validated, Change change) {
    List<String> captures = stepsOf(validated, change.address()).captures();
    Map<String, Value> captured = new HashMap<>();
    captures.forEach(name -> captured.put(name, Value.unknown(Type.STRING)));
    return RunScope.objectOf(change.after(), captures, captured);
  }

  private void add(String name, StepPreview preview) {
    CommandNeeds needed =
        needs.computeIfAbsent(
            List.of(preview.commands(), preview.workingDirectory(), preview.variables()),
            first -> needsOf(preview));
    preview.paths().forEach(path -> resolve(path).ifPresent(read::add));
    // A program that is installed on the worker is no part of the plan.
    needed.scripts().stream()
        .map(this::located)
        .filter(script -> script.startsWith(inputs.workingFolder()) || !isOfTheSystem(script))
        .forEach(read::add);
    entries.add(
        new Entry(
            name, digestOf(preview), !preview.commands().isEmpty(), needed, List.copyOf(read)));
    read.clear();
  }

  /** Whether every machine has its own, and nobody expects otherwise. */
  static boolean isOfTheSystem(Path path) {
    return OF_THE_SYSTEM.matcher(path.normalize().toString()).matches();
  }

  private String digestOf(StepPreview preview) {
    Digest digest = new Digest();
    preview
        .values()
        .forEach(
            (name, value) -> {
              digest.add(name);
              hash(digest, value);
            });
    return digest.finish();
  }

  /** An ephemeral value may differ in the apply, and so may the place of the folder. */
  private void hash(Digest digest, Value value) {
    if (value.marks().contains(Mark.EPHEMERAL) || !value.isPresent()) {
      digest.add(value.marks().contains(Mark.EPHEMERAL) || !value.isKnown() ? "later" : "null");
    } else if (value.type() instanceof Type.Primitive) {
      String text =
          value.type().equals(Type.STRING)
              ? value.deepUnmarked().asString()
              : JsonText.write(value.deepUnmarked());
      digest.add(
          "text",
          text.replace(names.workingFolder().toString(), "\0")
              .replace(names.callerFolder().toString(), "\0"));
    } else {
      digest.add(Types.isMapping(value.type()), value.size());
      if (Types.isMapping(value.type())) {
        value.attributes().keySet().forEach(digest::add);
      }
      value.parts().forEach(part -> hash(digest, part));
    }
  }

  private CommandNeeds needsOf(StepPreview preview) {
    CommandNeeds needed =
        new CommandNeeds(
            inputs.homeFolder(), file -> scripts.computeIfAbsent(located(file), StepSurvey::text));
    Path folder = preview.workingDirectory().flatMap(this::resolve).orElse(null);
    preview.commands().forEach(words -> needed.add(words, folder, preview.variables()));
    Optional.ofNullable(folder).ifPresent(needed.paths()::add);
    return needed;
  }

  private Optional<Path> resolve(String path) {
    try {
      return Optional.of(located(inputs.workingFolder().resolve(path)));
    } catch (InvalidPathException e) {
      // Running the step reports this properly.
      return Optional.empty();
    }
  }

  /** A {@code Plan} works in a copy, and values may name the original, or a link to the folder. */
  private Path located(Path path) {
    Path folder = inputs.workingFolder();
    if (path.startsWith(folder)) {
      return path;
    }
    Path original = names.workingFolder();
    return path.startsWith(original)
        ? folder.resolve(original.relativize(path))
        : inputs.folderCopy().map(copy -> copy.inCopy(path)).orElse(path);
  }

  private static Optional<String> text(Path file) {
    try {
      return Files.isRegularFile(file) && Files.size(file) <= LARGEST_SCRIPT
          ? Optional.of(new String(Files.readAllBytes(file), UTF_8))
              .filter(text -> text.indexOf('\0') < 0)
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
