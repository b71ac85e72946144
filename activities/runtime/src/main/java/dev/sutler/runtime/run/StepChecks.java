package dev.sutler.runtime.run;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.document.StepFingerprints;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.preview.CallerDifferences;
import dev.sutler.runtime.preview.PlannedContent;
import dev.sutler.runtime.preview.StepSurvey;
import dev.sutler.runtime.session.RunEnvironment;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.plan.Plan;
import dev.sutler.terraform.scope.RunInputs;
import dev.sutler.terraform.state.State;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes sure, before the first change, that a plan's steps will run as the user expects. */
final class StepChecks {
  private final RunSession session;
  private final Path folder;
  private final List<StepSurvey.Entry> steps;
  private final PlannedContent content;

  StepChecks(RunSession session, RunInputs inputs, Plan plan, State state) {
    this.session = session;
    this.folder = inputs.workingFolder();
    this.steps = StepSurvey.of(inputs, plan, state);
    this.content = new PlannedContent(folder, plan, steps, session.runEnvironment().leftBySteps());
  }

  StepFingerprints fingerprints() {
    WorkspaceId workspace = session.run().workspaceId();
    return content.fingerprints(
        text -> session.writer().read(tables -> tables.states().keyedDigest(workspace, text)));
  }

  void refuseIfChangedSince(StepFingerprints planned) {
    Optional<String> changed = content.firstChangeSince(planned);
    if (changed.isPresent()) {
      throw new NonRetryableException(
          "The plan is stale: %s has changed since it was made. Nothing was applied. Plan again."
              .formatted(changed.get()));
    }
  }

  /** For a command line's run on a shared worker. A plan makes nothing, and so is only warned. */
  void compareWithCaller() {
    RunEnvironment runEnvironment = session.runEnvironment();
    Upload upload = runEnvironment.upload().orElse(null);
    if (upload == null || upload.origin().userFolder() != null) {
      return;
    }
    CallerDifferences differences =
        new CallerDifferences(
            steps,
            upload.withheld(),
            runEnvironment.environment().keySet(),
            folder,
            runEnvironment.roots());
    List<String> errors = differences.errors();
    if (!errors.isEmpty() && session.run().kind() != RunKind.PLAN) {
      throw new NonRetryableException(String.join("\n", errors));
    }
    Stream.concat(errors.stream(), differences.warnings().stream()).forEach(session.writer()::warn);
  }
}
