package dev.sutler.activities.session;

import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.source.Folders;
import dev.sutler.activities.source.Sources;
import dev.sutler.activities.source.StackFolder;
import dev.sutler.activities.source.WrittenFiles;
import dev.sutler.activities.store.PlanBasis;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.schemas.RunKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The folder of a run that has none lent to it: the stack's own, or for a plan a copy. */
final class RunFolder {

  private final Site site;
  private final RunRecord run;
  private final Journal journal;
  private final Sources sources;
  private final StackFolder folder;
  private final WrittenFiles written;
  private volatile boolean filled;

  RunFolder(Site site, Store store, RunRecord run, Journal journal) {
    this.site = site;
    this.run = run;
    this.journal = journal;
    this.sources = new Sources(site.sources(), store, scratch(), site.environment());
    // A plan takes no lock, so it leaves the stack's folder to the run that has.
    this.folder =
        new StackFolder(
            run.kind() == RunKind.PLAN
                ? scratch().resolve("plan")
                : site.workFolder().resolve(run.stack()));
    this.written = new WrittenFiles(folder, journal);
  }

  Sources sources() {
    return sources;
  }

  Path pathFor(PlanBasis basis) {
    return folder.path().resolve(basis.origin().subfolder());
  }

  /** Puts the source's files over those that earlier runs wrote. */
  synchronized void fill(PlanBasis basis) {
    boolean current = isCurrent();
    if (!current) {
      written.restore();
    }
    // A destroy of what was last applied has its files here already, as they were applied.
    boolean asApplied = current && run.kind() == RunKind.DESTROY && run.request().source() == null;
    folder.refreshFrom(asApplied ? Optional.empty() : sources.filesOf(basis));
    claim();
  }

  /** For a run that began before a restart: unless its folder is here, makes it as it was left. */
  synchronized void takeOver(PlanBasis basis) {
    if (!filled && !isCurrent()) {
      folder.refreshFrom(sources.filesOf(basis));
      written.restore();
      claim();
    }
    filled = true;
  }

  void save() {
    if (filled && run.kind() != RunKind.PLAN) {
      written.save();
    }
  }

  void clear() throws IOException {
    Folders.delete(scratch());
  }

  private boolean isCurrent() {
    return folder.exists()
        && journal.read(tables -> tables.stackFiles().areOn(run.stack(), site.disk()));
  }

  private void claim() {
    if (run.kind() != RunKind.PLAN) {
      journal.write(entry -> entry.tables().stackFiles().moveTo(run.stack(), site.disk()));
    }
    filled = true;
  }

  private Path scratch() {
    return site.workFolder().resolve(".run-" + run.executionId());
  }
}
