package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.schemas.Approval;
import dev.sutler.schemas.RunKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code sutler plan}. */
@Command(description = "Changes nothing, takes no lock and announces nothing.")
final class PlanCommand extends RunAction {
  private static final int HAS_CHANGES = 2;

  @Mixin final RunFlags flags = new RunFlags();
  @Mixin final AdviceFlags advice = flags.advice;

  @Option(
      names = "-out",
      order = 1,
      paramLabel = "FILE",
      description = "Save the plan, encrypted, for `sutler apply FILE`.")
  @Nullable String out;

  @Option(names = "-destroy", order = 2, description = "Plan to destroy all that the stack has.")
  boolean destroy;

  @Option(
      names = "-detailed-exitcode",
      order = 3,
      description = "Exit with 2 if anything would change, 0 if nothing, and 1 on an error.")
  boolean detailedExitCode;

  @Override
  int run(Context context) {
    try (Control control = context.openControl()) {
      Supplier<Order> order =
          () -> Order.ofFolder(context, control, flags, RunKind.PLAN, destroy, Approval.NEVER);
      Optional<RunRecord> run = Runner.run(context, control, flags.mayAsk(), order);
      if (run.isEmpty()) {
        return FAILURE;
      }
      SavedPlan saved = control.plan(run.get().id()).orElseThrow();
      if (out != null) {
        save(context.folder().resolve(out), control.toPlanFile(saved));
        if (!json) {
          context
              .terminal()
              .line("\nSaved the plan as %s. Give that file to `sutler apply`.".formatted(out));
        }
      }
      return detailedExitCode && saved.plan().hasChanges() ? HAS_CHANGES : SUCCESS;
    }
  }

  private static void save(Path file, byte[] content) {
    try {
      Files.write(file, content);
    } catch (IOException e) {
      throw new CommandException(
          "Cannot save the plan as %s. Give -out a file in a folder that exists and that you can write."
              .formatted(file),
          e);
    }
  }
}
