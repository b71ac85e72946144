package dev.sutler.runtime.run;

import static java.util.Objects.requireNonNullElse;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.runtime.document.FailedRun;
import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.runtime.document.RepairChoice;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.session.RunEnvironment;
import dev.sutler.runtime.session.RunSession;
import dev.sutler.runtime.table.FailedRuns;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A run that goes on with a failed one.
 *
 * @param basis the failed run's text and variables, with today's scripts and uploads
 */
record Repair(FailedRun failed, PlanBasis basis) {

  /**
   * Empty if the run is no repair, or names a configuration of its own.
   *
   * @param last the basis of the stack's last apply
   */
  static Optional<Repair> of(RunSession session, Optional<PlanBasis> last) {
    RunRecord run = session.run();
    RepairChoice choice = choiceIn(session.runEnvironment());
    if (choice == null && (!asksOnlyForRepair(run) || last.isEmpty())) {
      return Optional.empty();
    }

    List<FailedRun> all =
        session.writer().read(tables -> new FailedRuns(tables, run.workspaceId()).all());
    Optional<FailedRun> chosen =
        all.stream()
            .filter(one -> choice == null || one.runId().equals(choice.runId()))
            .findFirst();
    if (chosen.isEmpty() && choice != null) {
      throw new NonRetryableException(
          "Another run has taken over what the run %s left undone. Run `sutler repair` again."
              .formatted(choice.runId()));
    }

    FailedRun failed = chosen.orElseGet(() -> FailedRun.withNoWork(last.orElseThrow()));
    return Optional.of(new Repair(failed, basisOf(session, failed.basis(), last.orElseThrow())));
  }

  /**
   * What later requests inherit once a repair has begun: the last apply's basis still, with the
   * repair's files if they go with the same text.
   */
  static PlanBasis inherited(PlanBasis last, PlanBasis repair) {
    return last.configuration().equals(repair.withoutEphemerals().configuration())
            && (last.source() instanceof Source.Upload || last.source().equals(repair.source()))
        ? last.from(repair.source(), repair.origin())
        : last;
  }

  private static @Nullable RepairChoice choiceIn(RunEnvironment environment) {
    return environment.upload().map(upload -> upload.options().repair()).orElse(null);
  }

  private static boolean asksOnlyForRepair(RunRecord run) {
    RunRequest request = run.request();
    return run.kind() != RunKind.DESTROY
        && request.options().repair()
        && request.source() == null
        && request.variables() == null
        && request.options().targets().isEmpty()
        && request.options().replace().isEmpty();
  }

  private static PlanBasis basisOf(RunSession session, PlanBasis failed, PlanBasis last) {
    RunRequest request = session.run().request();
    Optional<Upload> upload = session.runEnvironment().upload();
    PlanBasis files = withTodaysFiles(session.runEnvironment(), failed, last);
    Map<String, String> secrets = new TreeMap<>(failed.secrets());
    secrets.putAll(requireNonNullElse(request.secrets(), Map.of()));

    return new PlanBasis(
            files.source(), files.origin(), failed.configuration(), failed.variables(), secrets)
        .plus(upload.map(Upload::variables).orElse(List.of()));
  }

  private static PlanBasis withTodaysFiles(
      RunEnvironment runEnvironment, PlanBasis failed, PlanBasis last) {
    RepairChoice choice = choiceIn(runEnvironment);
    if (choice != null && choice.bringsFiles()) {
      return runEnvironment.basis(Optional.empty());
    }
    if (!(failed.source() instanceof Source.Upload)) {
      return runEnvironment.withTodaysFiles(failed);
    }

    // The store keeps only the folder that was uploaded last.
    if (last.source() instanceof Source.Upload) {
      return last;
    }
    throw new NonRetryableException(
        "The failed run's scripts are no longer in the store. Run `sutler repair` in its folder.");
  }
}
