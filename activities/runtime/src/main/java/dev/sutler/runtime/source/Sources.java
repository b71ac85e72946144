package dev.sutler.runtime.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.file.Folders;
import dev.sutler.language.config.ConfigurationSnapshot;
import dev.sutler.language.config.ConstInputs;
import dev.sutler.language.config.VariableInput;
import dev.sutler.runtime.document.FilesOrigin;
import dev.sutler.runtime.document.PlanBasis;
import dev.sutler.runtime.document.Upload;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import dev.sutler.terraform.module.Git;
import dev.sutler.terraform.module.Modules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out what one run is planned from, filling in what its request leaves out, and fetches it.
 */
public final class Sources {

  private final SourcePolicy policy;
  private final Store store;
  private final Path scratch;
  private final Path packages;
  private final Map<String, String> environment;
  private @Nullable String fetchedCommit;

  /** Sources that fetch into the scratch folder, which the caller removes. */
  public Sources(SourcePolicy policy, Store store, Path scratch, Map<String, String> environment) {
    this.policy = policy;
    this.store = store;
    this.scratch = scratch.resolve("source");
    this.packages = scratch.resolve("modules");
    this.environment = environment;
  }

  /** The basis of a run from the command line, which never inherits anything. */
  public static PlanBasis of(RunRequest request, Upload upload) {
    return new PlanBasis(
        requireNonNull(request.source()),
        upload.origin(),
        upload.configuration(),
        upload.variables(),
        requireNonNullElse(request.secrets(), Map.of()));
  }

  /**
   * The basis of any other run.
   *
   * @param last the basis of the stack's last apply
   */
  public PlanBasis of(RunKind kind, RunRequest request, Optional<PlanBasis> last) {
    Map<String, JsonNode> given = request.variables();
    List<VariableInput> variables =
        given == null
            ? last.map(PlanBasis::variables).orElse(List.of())
            : given.entrySet().stream()
                .<VariableInput>map(
                    variable -> new VariableInput.Json(variable.getKey(), variable.getValue()))
                .toList();
    Map<String, String> secrets =
        new TreeMap<>(
            requireNonNullElse(request.secrets(), last.map(PlanBasis::secrets).orElse(Map.of())));
    if (given != null) {
      secrets.keySet().removeAll(given.keySet());
    }
    Source source =
        request.source() != null ? request.source() : lastOrRefuse(request, last).source();
    // What was made from a source must be able to go, whatever has become of the source.
    if (source instanceof Source.Upload || (kind == RunKind.DESTROY && request.source() == null)) {
      PlanBasis applied = lastOrRefuse(request, last);
      return new PlanBasis(source, applied.origin(), applied.configuration(), variables, secrets);
    }
    policy.admit(source);
    String path = source instanceof Source.Git git ? requireNonNullElse(git.path(), "") : "";
    Path root = fetch(source, null);
    Path folder = Folders.inside(root, path);
    if (!Files.isDirectory(folder)) {
      throw new NonRetryableException("\"source.path\" names no folder of the repository.");
    }
    ConfigurationSnapshot configuration =
        modulesOf(folder)
            .load(/* upgrade= */ false, ConstInputs.of(variables, folder, environment))
            .snapshot();
    String subfolder =
        source instanceof Source.Catalog
            ? SourceTree.around(folder, configuration).subfolder()
            : root.relativize(folder).toString();
    return new PlanBasis(
        source, new FilesOrigin(subfolder, fetchedCommit), configuration, variables, secrets);
  }

  /** The same text and variables, with the files that a catalog entry or a git ref has now. */
  public PlanBasis withTodaysFiles(PlanBasis basis) {
    policy.admit(basis.source());
    if (!(basis.source() instanceof Source.Git git)) {
      return basis;
    }

    fetch(git, null);
    return basis.from(git, new FilesOrigin(basis.origin().subfolder(), fetchedCommit));
  }

  /** The scripts and other files that go with the configuration; empty if they exist no more. */
  public Optional<SourceTree> filesOf(PlanBasis basis) {
    FilesOrigin origin = basis.origin();
    ConfigurationSnapshot configuration = basis.configuration();
    if (origin.userFolder() != null) {
      return around(Path.of(origin.userFolder()), configuration);
    }
    Path root = fetch(basis.source(), origin.commit());
    SourceTree whole = SourceTree.whole(root, origin.subfolder());
    if (basis.source() instanceof Source.Upload) {
      return Optional.of(whole.withModules(whole.folder().resolve(Modules.FOLDER), configuration));
    }
    boolean inCatalog = basis.source() instanceof Source.Catalog;
    Optional<SourceTree> tree = inCatalog ? around(root, configuration) : Optional.of(whole);
    if (configuration.modules().isEmpty()) {
      return tree;
    }
    modulesOf(inCatalog ? root : whole.folder()).restore(configuration);
    // The modules' hooks need their scripts even when the catalog's entry has gone.
    return Optional.of(
        tree.orElseGet(() -> SourceTree.none(origin.subfolder()))
            .withModules(packages, configuration));
  }

  private static Optional<SourceTree> around(Path folder, ConfigurationSnapshot configuration) {
    return Optional.of(folder)
        .filter(Files::isDirectory)
        .map(found -> SourceTree.around(found, configuration));
  }

  /** The catalog may be read-only, and is shared by runs, so modules are installed elsewhere. */
  private Modules modulesOf(Path folder) {
    return Modules.apart(folder, packages, environment);
  }

  private Path fetch(Source source, @Nullable String commit) {
    if (source instanceof Source.Catalog entry) {
      return policy.folderOf(entry);
    }
    if (commit != null && commit.equals(fetchedCommit)) {
      return scratch;
    }
    try {
      Folders.delete(scratch);
      Files.createDirectories(scratch);
      if (source instanceof Source.Git git) {
        fetchedCommit =
            GitSource.fetch(
                new Git(environment, git.git()),
                commit != null ? commit : requireNonNullElse(git.ref(), "HEAD"),
                scratch);
      } else if (source instanceof Source.Inline inline) {
        write(inline);
      } else {
        FolderArchives.unpack(store, ((Source.Upload) source).upload(), scratch);
      }
      return scratch;
    } catch (IOException e) {
      throw new NonRetryableException("The source cannot be put on the worker's disk: " + e, e);
    }
  }

  private void write(Source.Inline inline) throws IOException {
    for (Map.Entry<String, String> file : inline.files().entrySet()) {
      Path target = Folders.inside(scratch, file.getKey());
      Files.createDirectories(target.getParent());
      Files.writeString(target, file.getValue());
    }
  }

  private static PlanBasis lastOrRefuse(RunRequest request, Optional<PlanBasis> last) {
    return last.orElseThrow(
        () ->
            new NonRetryableException(
                "The stack %s has never been applied, so the request needs a \"source\"."
                    .formatted(request.workspaceId())));
  }
}
