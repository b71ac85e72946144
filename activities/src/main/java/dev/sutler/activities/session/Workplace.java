package dev.sutler.activities.session;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.provider.Providers;
import dev.sutler.activities.provision.Provisioners;
import dev.sutler.activities.source.StackFolder;
import dev.sutler.activities.store.PlanBasis;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Upload;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableConfig;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.config.VariableValues;
import dev.sutler.schemas.RunKind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a run works, and with which environment. */
public final class Workplace {

  private final Site site;
  private final RunRecord run;
  private final @Nullable Upload upload;

  Workplace(Site site, RunRecord run, @Nullable Upload upload) {
    this.site = site;
    this.run = run;
    this.upload = upload;
  }

  /** What the command line handed over, if the run is one of its. */
  public Optional<Upload> upload() {
    return Optional.ofNullable(upload);
  }

  public Upload.Options options() {
    return upload == null ? Upload.Options.DEFAULT : upload.options();
  }

  /** Fills the run's folder with the files of its source. A user's own folder is never touched. */
  public void prepare(PlanBasis basis) {
    if (upload != null) {
      return;
    }
    StackFolder folder = new StackFolder(folder());
    if (run.kind() == RunKind.PLAN) {
      folder.copyOf(new StackFolder(stackFolder()));
    }
    site.sources().filesOf(basis).ifPresentOrElse(folder::refreshFrom, folder::create);
  }

  /** Removes what only this run needed. */
  public void clear() throws IOException {
    if (upload == null && run.kind() == RunKind.PLAN) {
      new StackFolder(folder()).delete();
    }
  }

  /**
   * All that the planner and the applier evaluate with.
   *
   * @throws DiagnosticsException if the configuration or a variable's value is wrong
   */
  public RunInputs inputs(PlanBasis basis, Instant plannedAt) {
    Configuration configuration = Configuration.load(basis.configuration());
    refuseSensitiveLiterals(configuration);
    List<VariableInput> variables = new ArrayList<>(basis.variables());
    variables.addAll(site.secrets().read(basis.secrets()));
    return new RunInputs(
        configuration,
        VariableValues.resolve(configuration, variables),
        basis.secrets().keySet(),
        folder(),
        Path.of(environment().getOrDefault("HOME", System.getProperty("user.home"))),
        plannedAt,
        Providers.builtIn(site.sandboxes()));
  }

  Provisioners openProvisioners() {
    return Provisioners.open(folder(), environment(), site.attemptsFolder());
  }

  private Map<String, String> environment() {
    return upload == null ? site.environment() : upload.environment();
  }

  /**
   * A plan takes no lock, so it works in a copy and leaves the stack's folder to the run that has.
   */
  private Path folder() {
    if (upload != null) {
      return Path.of(upload.folder());
    }
    return run.kind() == RunKind.PLAN
        ? site.workFolder().resolve(".plan-" + run.executionId())
        : stackFolder();
  }

  private Path stackFolder() {
    return site.workFolder().resolve(run.stack());
  }

  private void refuseSensitiveLiterals(Configuration configuration) {
    Map<String, JsonNode> literals = requireNonNullElse(run.request().variables(), Map.of());
    for (VariableConfig variable : configuration.root().variables().values()) {
      if (variable.sensitive()
          && literals.containsKey(variable.name())
          && !literals.get(variable.name()).isNull()) {
        throw new Refusal(
            """
            The variable "%s" is sensitive, and Temporal's history keeps every request. \
            Name one of the worker's secrets for it in "secrets", and change the value that was sent."""
                .formatted(variable.name()));
      }
    }
  }
}
