package dev.sutler.worker.cli;

import dev.sutler.activities.plan.Adoption;
import dev.sutler.activities.plan.PlanOptions;
import dev.sutler.activities.store.Upload;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that plan, apply and destroy share. */
final class RunFlags {
  @Mixin final StackFlag stack;
  @Mixin final VariableFlags variables;

  @Option(
      names = "-target",
      order = 20,
      paramLabel = "ADDRESS",
      description = "Limit the run to this, and what goes with it. May be repeated.")
  List<String> targets = new ArrayList<>();

  @Option(
      names = "-replace",
      order = 21,
      paramLabel = "ADDRESS",
      description = "Replace this instance though nothing in it has changed. May be repeated.")
  List<String> replace = new ArrayList<>();

  @Option(
      names = "-refresh",
      order = 22,
      description = "With =false, do not ask providers what has become of their objects.")
  @Nullable Boolean refresh;

  @Option(
      names = "-refresh-only",
      order = 22,
      description = "Only bring the state and the outputs up to date with what exists.")
  boolean refreshOnly;

  @Option(
      names = "-parallelism",
      order = 23,
      paramLabel = "N",
      description = "Work on at most this many instances at once. By default 10.")
  int parallelism = Upload.Options.DEFAULT.parallelism();

  @Option(
      names = "-input",
      order = 24,
      description = "With =false, fail instead of asking for a variable or for approval.")
  @Nullable Boolean input;

  @Option(
      names = "-repair",
      order = 25,
      description =
          "Keep tainted instances: their steps go on from the first that failed or has changed.")
  boolean repair;

  @Option(
      names = "-skip-destroy-hooks",
      order = 26,
      description = "Destroy instances without running their hooks.")
  boolean skipDestroyHooks;

  @Option(
      names = "-new-stack",
      order = 91,
      description = "Start an empty stack although the folder has a Terraform state or backend.")
  boolean newStack;

  /** Flags only of the commands that mix it in. */
  final AdviceFlags advice = new AdviceFlags();

  /** What {@code import} asks for, which is no flag. */
  @Nullable Adoption adoption;

  RunFlags() {
    this(new StackFlag(), new VariableFlags());
  }

  RunFlags(StackFlag stack, VariableFlags variables) {
    this.stack = stack;
    this.variables = variables;
  }

  boolean mayAsk() {
    return input == null || input;
  }

  /** Whether any flag, other than for variables, is set that would make a plan different. */
  boolean shapePlan() {
    return !targets.isEmpty()
        || !replace.isEmpty()
        || !refreshes()
        || refreshOnly
        || repair
        || skipDestroyHooks;
  }

  PlanOptions planOptions(boolean destroy) {
    if (destroy && !replace.isEmpty()) {
      throw new CommandException("A destroy replaces nothing. Leave out -replace.");
    }
    if (destroy && repair) {
      throw new CommandException("A destroy repairs nothing. Leave out -repair.");
    }
    if (refreshOnly && (destroy || repair || !replace.isEmpty() || !refreshes())) {
      throw new CommandException(
          "-refresh-only looks at objects and changes none, so it does not go with a destroy, -replace, -repair or -refresh=false.");
    }
    return new PlanOptions(
        destroy,
        repair,
        replace.stream().map(Addresses::parse).toList(),
        targets.stream().map(Addresses::target).toList(),
        refreshes(),
        skipDestroyHooks,
        refreshOnly,
        adoption);
  }

  Upload.Options uploadOptions(boolean destroy) {
    if (parallelism < 1) {
      throw new CommandException("-parallelism must be 1 or more.");
    }
    return new Upload.Options(
        parallelism, destroy, refreshes(), skipDestroyHooks, refreshOnly, adoption);
  }

  private boolean refreshes() {
    return refresh == null || refresh;
  }
}
