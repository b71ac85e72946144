package dev.sutler.runtime.session;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.Folders;
import dev.sutler.language.function.file.FolderCopy;
import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.runtime.document.RunRecord;
import dev.sutler.runtime.document.StepFingerprints;
import dev.sutler.runtime.preview.PlannedContent;
import dev.sutler.runtime.source.Sources;
import dev.sutler.runtime.source.StackFolder;
import dev.sutler.runtime.source.WrittenFiles;
import dev.sutler.runtime.table.DeletedStacks;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.transaction.FencedRunWriter;
import dev.sutler.schemas.Phase;
import dev.sutler.schemas.Source;
import dev.sutler.schemas.WorkspaceId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a run works, unless in the user's folder: the stack's own, or for a plan a copy. */
final class RunFolder {
  private static final Logger LOG = LoggerFactory.getLogger(RunFolder.class);

  private final WorkerEnvironment worker;
  private final RunRecord run;
  private final FencedRunWriter writer;
  private final Sources sources;
  private final StackFolder folder;
  private final WrittenFiles written;
  private volatile boolean filled;

  RunFolder(WorkerEnvironment worker, Store store, RunRecord run, FencedRunWriter writer) {
    this.worker = worker;
    this.run = run;
    this.writer = writer;
    this.sources = new Sources(worker.sources(), store, scratch(), worker.environment());
    // A plan takes no lock, so it leaves the stack's folder to the run that has.
    this.folder =
        new StackFolder(
            run.kind().isReadOnly() ? scratch().resolve("plan") : folderOf(run.workspaceId()));
    this.written = new WrittenFiles(folder, writer);
  }

  Sources sources() {
    return sources;
  }

  Path pathFor(PlanBasis basis) {
    return folder.path().resolve(basis.origin().subfolder());
  }

  /** For a plan, what its folder stands in for. */
  Optional<FolderCopy> copy() {
    return run.kind().isReadOnly()
        ? Optional.of(new FolderCopy(folderOf(run.workspaceId()), folder.path()))
        : Optional.empty();
  }

  /** Puts the source's files over those that earlier runs wrote. */
  synchronized void fill(PlanBasis basis) {
    discardIfOfDeletedStack();
    boolean current = isCurrent();
    if (!current) {
      written.restore();
    }
    folder.refreshFrom(
        current && keepsAppliedFiles(basis) ? Optional.empty() : sources.filesOf(basis));
    claim();
  }

  /**
   * A destroy of what was last applied has its files here already. So has a run that repeats the
   * last apply, whose catalog entry may have been edited since.
   */
  private boolean keepsAppliedFiles(PlanBasis basis) {
    return (run.request().options().destroys(run.kind()) && run.request().source() == null)
        || (run.repeatsLastApply() && basis.source() instanceof Source.Catalog);
  }

  /** For a run that began before a restart: unless its folder is here, makes it as it was left. */
  synchronized void takeOver(PlanBasis basis, @Nullable StepFingerprints planned) {
    if (!filled && !isCurrent()) {
      discardIfOfDeletedStack();
      folder.refreshFrom(sources.filesOf(basis));
      if (planned != null) {
        refuseEditedSource(basis, planned);
      }
      written.restore();
      claim();
    }
    filled = true;
  }

  /**
   * Before its changes begin, a run is refused as stale instead. A commit or an upload is fixed.
   */
  private void refuseEditedSource(PlanBasis basis, StepFingerprints planned) {
    boolean editable =
        basis.source() instanceof Source.Catalog || basis.origin().userFolder() != null;
    if (editable && writer.phase() == Phase.APPLYING) {
      Optional<String> edited =
          PlannedContent.firstChangeIn(pathFor(basis), planned, leftBySteps());
      if (edited.isPresent()) {
        if (isCurrent()) {
          // The store names this disk, so the next try would take the copy for the run's own.
          folder.forget();
        }
        throw new NonRetryableException(
            "In the source, %s has changed since the plan was made. Put it back as it was."
                .formatted(edited.get()));
      }
    }
  }

  String digestOf(PlanBasis basis) {
    return folder.digestOf(basis);
  }

  Predicate<Path> leftBySteps() {
    return folder.leftBySteps();
  }

  List<Path> roots() {
    return List.of(folder.path().normalize(), folderOf(run.workspaceId()).normalize());
  }

  void save() {
    if (filled && !run.kind().isReadOnly()) {
      written.save();
    }
  }

  void clear() {
    try {
      Folders.delete(scratch());
    } catch (IOException e) {
      LOG.warn("The folder of the run {} could not be removed: {}", run.id(), e.toString());
    }
  }

  private void discardIfOfDeletedStack() {
    if (!run.kind().isReadOnly()) {
      WorkspaceId workspace = run.workspaceId();
      long generation =
          writer.lookUp(tables -> new DeletedStacks(tables).generationOf(workspace.stack()));
      new FolderGeneration(worker.workFolder(), workspace)
          .discardIfOfAnother(generation, folder.path());
    }
  }

  private boolean isCurrent() {
    return folder.exists()
        && writer.lookUp(tables -> tables.stackFiles().areOn(run.workspaceId(), worker.disk()));
  }

  private void claim() {
    if (!run.kind().isReadOnly()) {
      writer.write(
          transaction ->
              transaction.tables().stackFiles().moveTo(run.workspaceId(), worker.disk()));
    }
    filled = true;
  }

  /** No stack's name begins with a dot. */
  private Path folderOf(WorkspaceId workspace) {
    return workspace.isDefault()
        ? worker.workFolder().resolve(workspace.stack())
        : worker
            .workFolder()
            .resolve(".workspaces")
            .resolve(workspace.stack())
            .resolve(workspace.name());
  }

  private Path scratch() {
    return worker.workFolder().resolve(".run-" + run.executionId());
  }
}
