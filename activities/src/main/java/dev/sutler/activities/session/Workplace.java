package dev.sutler.activities.session;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.install.InstallOptions;
import dev.sutler.activities.journal.Journal;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.plan.RunInputs;
import dev.sutler.activities.provision.Provisioners;
import dev.sutler.activities.source.Sources;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.PlanBasis;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.activities.store.Upload;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableConfig;
import dev.sutler.language.config.VariableInput;
import dev.sutler.language.config.VariableValues;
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
  private final RunFolder own;
  private final RunProviders providers;

  /** The user's folder, if the command line has lent it. Sutler never writes there itself. */
  private final @Nullable Path lent;

  Workplace(Site site, RunRecord run, @Nullable Upload upload, RunFolder own, Journal journal) {
    this.site = site;
    this.run = run;
    this.upload = upload;
    this.own = own;
    String folder = upload == null ? null : upload.origin().userFolder();
    this.lent = folder == null ? null : Path.of(folder);
    this.providers =
        new RunProviders(
            upload == null || lent == null
                ? site.providers()
                : site.providers().with(upload.environment()),
            journal,
            options().parallelism());
  }

  public RunProviders providers() {
    return providers;
  }

  public Site site() {
    return site;
  }

  /** What the command line handed over, if the run is one of its. */
  public Optional<Upload> upload() {
    return Optional.ofNullable(upload);
  }

  public Upload.Options options() {
    return upload == null ? Upload.Options.DEFAULT : upload.options();
  }

  /**
   * What the run is to be planned from.
   *
   * @param last the basis of the stack's last apply
   */
  public PlanBasis basis(Optional<PlanBasis> last) {
    return upload != null
        ? Sources.of(run.request(), upload)
        : own.sources().of(run.kind(), run.request(), last);
  }

  /** Fills the run's folder, as the run begins. */
  public void prepare(PlanBasis basis) {
    if (lent == null) {
      own.fill(basis);
    }
  }

  /** Saves what steps have written, so that another worker would find it. */
  public void saveFiles() {
    own.save();
  }

  /** Removes what only this run needed. */
  public void clear() throws IOException {
    own.clear();
  }

  /**
   * All that the planner and the applier evaluate with.
   *
   * @throws DiagnosticsException if the configuration or a variable's value is wrong
   */
  public RunInputs inputs(PlanBasis basis, Instant plannedAt, State state) {
    return inputs(basis, plannedAt, state, InstallOptions.RUN);
  }

  /** What a plan was made with, down to the versions of its providers. */
  public RunInputs inputs(SavedPlan saved, State state) {
    return inputs(saved.basis(), saved.madeAt(), state, InstallOptions.pinnedTo(saved.pins()));
  }

  private RunInputs inputs(
      PlanBasis basis, Instant plannedAt, State state, InstallOptions install) {
    if (lent == null) {
      own.takeOver(basis);
    }
    Configuration configuration = Configuration.load(basis.configuration());
    refuseSensitiveLiterals(configuration);
    List<VariableInput> variables = new ArrayList<>(basis.variables());
    variables.addAll(site.secrets().read(basis.secrets()));
    return new RunInputs(
        configuration,
        VariableValues.resolve(configuration, variables),
        basis.secrets().keySet(),
        folder(basis),
        Path.of(environment().getOrDefault("HOME", System.getProperty("user.home"))),
        plannedAt,
        providers.open(ProviderSupply.needsOf(configuration, state), folder(basis), install));
  }

  Provisioners openProvisioners(PlanBasis basis) {
    return Provisioners.open(folder(basis), environment(), site.attemptsFolder());
  }

  private Map<String, String> environment() {
    return upload == null || lent == null ? site.environment() : upload.environment();
  }

  private Path folder(PlanBasis basis) {
    return lent != null ? lent : own.pathFor(basis);
  }

  private void refuseSensitiveLiterals(Configuration configuration) {
    Map<String, JsonNode> literals = requireNonNullElse(run.request().variables(), Map.of());
    for (VariableConfig variable : configuration.root().variables().values()) {
      if (variable.isSecret()
          && literals.containsKey(variable.name())
          && !literals.get(variable.name()).isNull()) {
        throw new Refusal(
            """
            The variable "%s" is %s, and Temporal's history keeps every request. \
            Name one of the worker's secrets for it in "secrets", and change the value that was sent."""
                .formatted(variable.name(), variable.sensitive() ? "sensitive" : "ephemeral"));
      }
    }
  }
}
