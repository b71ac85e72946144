package dev.sutler.terraform.planner;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.function.FunctionContext;
import dev.sutler.language.scope.Node;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.Change;
import dev.sutler.terraform.plan.ChangeAction;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.rerun.StepFiles;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import dev.sutler.terraform.step.StepDefinition;
import dev.sutler.terraform.step.StepScope;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Remembers what the plan does so far, and tells how that may reach the steps of later blocks. */
final class UpstreamWork {
  /**
   * The attributes in which providers name a file that they write, as in local_file and
   * archive_file.
   */
  private static final List<String> WRITTEN_PATHS = List.of("filename", "output_path");

  private final ValidatedConfiguration validated;
  private final Map<BlockAddress, Set<BlockAddress>> before = new HashMap<>();
  private final Set<BlockAddress> writingAnywhere = new HashSet<>();
  private final Map<BlockAddress, Set<String>> writing = new HashMap<>();
  private final Map<BlockAddress, Set<Path>> touched = new HashMap<>();
  private final Set<BlockAddress> renewingCaptures = new HashSet<>();
  private final Map<BlockAddress, Boolean> renewable = new HashMap<>();

  UpstreamWork(ValidatedConfiguration validated) {
    this.validated = validated;
  }

  /** What the configuration's folder is called in this run. */
  FunctionContext names() {
    return validated.inputs().functionContext(FunctionContext.Phase.PLAN);
  }

  void note(Change change) {
    if (change.action() == ChangeAction.NO_OP || !change.after().isPresent()) {
      return;
    }
    BlockAddress block = change.address().block();
    for (PlannedStep planned : change.steps()) {
      StepDefinition step = stepsOf(block).get(planned.number() - 1);
      if (step.isLocal()) {
        writingAnywhere.add(block);
      }
      if (planned.rerun() != null && step.capture().isPresent()) {
        renewingCaptures.add(block);
      }
    }
    for (String attribute : WRITTEN_PATHS) {
      Value path = change.after().attribute(attribute).orElse(Value.ofNull()).deepUnmarked();
      if (!path.isKnown()) {
        writingAnywhere.add(block);
      } else if (path.isPresent() && path.type().equals(Type.STRING)) {
        writing.computeIfAbsent(block, first -> new HashSet<>()).add(path.asString());
      }
    }
  }

  /**
   * A block that this one waits for, and that may write one of the files, or into one of the
   * folders.
   */
  Optional<BlockAddress> writerOf(List<Path> paths, BlockAddress block, StepScope scope) {
    return paths.isEmpty()
        ? Optional.empty()
        : before(block).stream()
            .filter(earlier -> writingAnywhere.contains(earlier) || writes(earlier, paths, scope))
            .findFirst();
  }

  /**
   * Whether a local command that comes before the step may have made its files in an earlier run.
   */
  boolean mayHaveBuiltFor(BlockAddress block, int number) {
    return Stream.concat(
            stepsOf(block).stream().limit(number - 1L),
            before(block).stream().flatMap(earlier -> stepsOf(earlier).stream()))
        .anyMatch(StepDefinition::isLocal);
  }

  boolean hasRenewableCapturesBefore(BlockAddress block) {
    return renewable.computeIfAbsent(
        block,
        first ->
            before(block).stream()
                .flatMap(earlier -> stepsOf(earlier).stream())
                .anyMatch(step -> step.repeatable() && step.capture().isPresent()));
  }

  boolean renewsCapturesBefore(BlockAddress block) {
    return !renewingCaptures.isEmpty() && !Collections.disjoint(before(block), renewingCaptures);
  }

  private boolean writes(BlockAddress block, List<Path> paths, StepScope scope) {
    return paths.stream().map(Path::normalize).anyMatch(touchedBy(block, scope)::contains);
  }

  /** The files that a block writes, and the folders above them. The block has been planned. */
  private Set<Path> touchedBy(BlockAddress block, StepScope scope) {
    return touched.computeIfAbsent(
        block,
        first ->
            writing.getOrDefault(block, Set.of()).stream()
                .flatMap(written -> StepFiles.resolve(written, scope).stream())
                .flatMap(
                    file -> Stream.iterate(file.normalize(), Objects::nonNull, Path::getParent))
                .collect(Collectors.toSet()));
  }

  private Set<BlockAddress> before(BlockAddress block) {
    return before.computeIfAbsent(
        block, first -> validated.graph().resourcesBefore(Node.of(block)));
  }

  private List<StepDefinition> stepsOf(BlockAddress block) {
    return validated.block(block).map(found -> found.steps().creation()).orElse(List.of());
  }
}
