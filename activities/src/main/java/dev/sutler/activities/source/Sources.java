package dev.sutler.activities.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.store.PlanBasis;
import dev.sutler.activities.store.Upload;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableInput;
import dev.sutler.schemas.PlainName;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Works out what a run is planned from, filling in what its request leaves out. */
public final class Sources {

  private final Path catalog;

  /** Sources that take catalog names from this folder. */
  public Sources(Path catalog) {
    this.catalog = catalog;
  }

  /**
   * Refuses a source that this worker does not take. A configuration is code that runs here, so
   * reaching Temporal must not be enough to bring one's own.
   *
   * @param uploaded whether the store has an upload for this very run
   */
  public void admit(String runId, @Nullable Source source, boolean uploaded) {
    if (source instanceof Source.Catalog entry) {
      folderOf(entry);
    } else if (source instanceof Source.Upload upload) {
      if (!uploaded || !upload.upload().equals(runId)) {
        throw new Refusal(
            "\"source.upload\" is for the command line, and the store has no upload for this run.");
      }
    } else if (source != null) {
      String field = source instanceof Source.Git ? "git" : "files";
      throw new Refusal(
          "This worker does not take \"source.%s\". Use \"source.catalog\".".formatted(field));
    }
  }

  /** The basis of a run from the command line, which never inherits anything. */
  public PlanBasis of(RunRequest request, Upload upload) {
    return new PlanBasis(
        requireNonNull(request.source()),
        upload.configuration(),
        upload.variables(),
        requireNonNullElse(request.secrets(), Map.of()),
        upload.folder());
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
    // What was made from a catalog entry must be able to go, whatever has become of the entry.
    boolean asApplied = kind == RunKind.DESTROY && request.source() == null;
    if (source instanceof Source.Catalog entry && !asApplied) {
      Configuration configuration = Configuration.load(folderOf(entry));
      return new PlanBasis(source, configuration.snapshot(), variables, secrets, null);
    }
    PlanBasis applied = lastOrRefuse(request, last);
    return new PlanBasis(source, applied.configuration(), variables, secrets, applied.userFolder());
  }

  /**
   * The folder that holds the scripts and other files beside the configuration, if it still exists.
   */
  public Optional<Path> filesOf(PlanBasis basis) {
    Optional<Path> folder =
        basis.source() instanceof Source.Catalog entry
            ? Optional.of(catalog.resolve(entry.catalog()))
            : Optional.ofNullable(basis.userFolder()).map(Path::of);
    return folder.filter(Files::isDirectory);
  }

  private static PlanBasis lastOrRefuse(RunRequest request, Optional<PlanBasis> last) {
    return last.orElseThrow(
        () ->
            new Refusal(
                "The stack %s has never been applied, so the request needs a \"source\"."
                    .formatted(request.stack())));
  }

  private Path folderOf(Source.Catalog entry) {
    Path folder = catalog.resolve(PlainName.require("source.catalog", entry.catalog()));
    if (!Files.isDirectory(folder)) {
      throw new Refusal(
          "The catalog has no \"%s\". Put its configuration in %s on the worker."
              .formatted(entry.catalog(), folder));
    }
    return folder;
  }
}
