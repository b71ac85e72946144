package dev.sutler.terraform.planner;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.plan.PlannedStep;
import dev.sutler.terraform.rerun.InputDigests;
import dev.sutler.terraform.rerun.StepFiles;
import dev.sutler.terraform.scope.ResourceBlock;
import dev.sutler.terraform.scope.RunScope;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.StepInputs;
import dev.sutler.terraform.state.StepRecord;
import dev.sutler.terraform.step.StepEvaluator;
import dev.sutler.terraform.step.StepScope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Decides which of a living instance's repeatable steps run again, and says why. */
final class RerunPlanner {
  /**
   * What was found.
   *
   * @param instance with its records under the numbers that their steps now have
   * @param due by the step's number
   */
  record Reruns(Instance instance, Map<Integer, PlannedStep.Rerun> due) {}

  private final ResourceBlock block;
  private final InstancePlanner.Shared shared;

  RerunPlanner(ResourceBlock block, InstancePlanner.Shared shared) {
    this.block = block;
    this.shared = shared;
  }

  /** {@code after} has the instance's attributes as they will be when the steps run. */
  Reruns plan(Instance prior, Value after) {
    Provisioning stored = prior.provisioning();
    if (!block.steps().anyRepeatable()
        && stored.steps().stream().noneMatch(StepRecord::repeatable)) {
      return new Reruns(prior, Map.of());
    }
    Value self = RunScope.objectOf(after, block.steps().captures(), stored.captured());
    shared.scope().put(prior.address(), self);
    StepScope scope = shared.scope().in(prior.address(), self);
    List<StepMatcher.Present> steps =
        StepMatcher.present(
            new InputDigests(block.steps(), scope, shared.upstream().names()), self);
    Provisioning placed = stored.withSteps(StepMatcher.match(steps, stored.steps()));
    String unrecorded =
        stored.steps().stream().anyMatch(record -> record.inputs() != null)
            ? "it has not run on this instance"
            : "the state has no record of what has run on this instance";
    Map<Integer, PlannedStep.Rerun> due = new TreeMap<>();
    PlannedStep.Rerun following = null;
    for (StepMatcher.Present step : steps) {
      if (!step.definition().repeatable()) {
        continue;
      }
      Optional<StepRecord> record = placed.step(step.number());
      Optional<PlannedStep.Rerun> own =
          record.isEmpty()
              ? certainly(unrecorded)
              : judge(step, record.get(), scope)
                  .or(() -> judgeRepair(prior, step, record.get(), scope));
      if (own.isPresent() && (following == null || (own.get().certain() && !following.certain()))) {
        following = new PlannedStep.Rerun("it follows step " + step.number(), own.get().certain());
      }
      if (following != null) {
        boolean onlyCertainAsFollower = following.certain();
        due.put(
            step.number(),
            own.filter(rerun -> rerun.certain() || !onlyCertainAsFollower).orElse(following));
      }
    }
    return new Reruns(prior.withProvisioning(placed), due);
  }

  /** Why the step runs on its own account, if it does. */
  private Optional<PlannedStep.Rerun> judge(
      StepMatcher.Present step, StepRecord record, StepScope scope) {
    StepInputs last = record.inputs();
    if (last == null || !record.outcome().passed() || record.debt().isPresent()) {
      return certainly(record.debt().orElse("it failed"));
    }
    Map<String, BlockAddress> rewritten = new TreeMap<>();
    StepFiles.of(step.definition(), scope)
        .forEach(
            (argument, paths) ->
                shared
                    .upstream()
                    .writerOf(paths, block.address(), scope)
                    .ifPresent(writer -> rewritten.put(argument, writer)));
    StepInputs now = step.inputs().withUnknown(rewritten.keySet());
    List<String> changed = now.changedSince(last);
    if (!changed.isEmpty()) {
      return certainly("its " + String.join(" and ", changed) + " changed");
    }
    Optional<String> drift = Optional.ofNullable(record.execution()).map(shared.drift()::get);
    if (drift.isPresent()) {
      return certainly(drift.get());
    }
    if (!now.missing().isEmpty()) {
      if (!shared.upstream().mayHaveBuiltFor(block.address(), step.number())) {
        return certainly("its " + now.missing().get(0) + " is missing");
      }
      warnOfMissing(step, now.missing().get(0));
    }
    return now.unknown().stream()
        .findFirst()
        .map(
            argument ->
                rewritten.containsKey(argument)
                    ? "%s may write its %s".formatted(rewritten.get(argument), argument)
                    : "the plan cannot know its " + argument)
        .map(reason -> new PlannedStep.Rerun(reason, false));
  }

  /** A creation that is repaired with another connection has yet to reach that host. */
  private static Optional<PlannedStep.Rerun> judgeRepair(
      Instance prior, StepMatcher.Present step, StepRecord record, StepScope scope) {
    return prior.status().countsAsTainted()
            && !StepEvaluator.wouldHaveDigest(step.definition(), scope, record.digest())
        ? certainly("it or its connection is not as in the run that is repaired")
        : Optional.empty();
  }

  /** A fresh checkout lacks what was built for the step, and the host still has it. */
  private void warnOfMissing(StepMatcher.Present step, String argument) {
    shared
        .diagnostics()
        .warning(
            "step-file-missing",
            "A step's file is missing",
            "The %s of this step cannot be read, and is taken as unchanged, as an earlier local-exec may have built it. The step fails if it has to run without it."
                .formatted(argument),
            step.definition().header());
  }

  private static Optional<PlannedStep.Rerun> certainly(String reason) {
    return Optional.of(new PlannedStep.Rerun(reason, true));
  }
}
