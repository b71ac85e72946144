package dev.sutler.terraform.provider;

import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.ResourceIdentity;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A configured or unconfigured plugin as a plan sees it while it works in a copy of the stack's
 * folder. The plugin is given paths in the copy, so it reads the planned source and writes nothing
 * where an apply may be at work. Its answers name the stack's folder again.
 */
record FolderCopyProvider(Provider plugin, CopiedPaths paths) implements Provider {

  /** The data source that runs a command, in whose text a path may stand anywhere. */
  private static final String EXTERNAL = "external";

  @Override
  public String source() {
    return plugin.source();
  }

  @Override
  public ProviderSchema schema() {
    return plugin.schema();
  }

  @Override
  public Optional<BlockSchema> metaSchema() {
    return plugin.metaSchema();
  }

  @Override
  public Provider withMeta(Value meta) {
    return new FolderCopyProvider(plugin.withMeta(meta), paths);
  }

  @Override
  public List<ProviderDiagnostic> validateConfiguration(Value configuration) {
    return plugin.validateConfiguration(paths.toCopy(configuration));
  }

  @Override
  public List<ProviderDiagnostic> configure(Value configuration) {
    return plugin.configure(paths.toCopy(configuration));
  }

  @Override
  public List<ProviderDiagnostic> validate(String type, Value configuration) {
    return plugin.validate(type, paths.toCopy(configuration));
  }

  @Override
  public ProviderResponse<Value> upgrade(String type, long schemaVersion, Value attributes) {
    return plugin.upgrade(type, schemaVersion, attributes).map(paths::toOriginal);
  }

  @Override
  public ProviderResponse<Optional<Snapshot>> read(
      String type, String instanceId, Snapshot stored) {
    return plugin.read(type, instanceId, toCopy(stored)).map(found -> found.map(this::toOriginal));
  }

  @Override
  public ProviderResponse<Planned> plan(PlanRequest request) {
    return plugin
        .plan(
            new PlanRequest(
                request.type(),
                toCopy(request.prior()),
                paths.toCopy(request.proposed()),
                paths.toCopy(request.configuration())))
        .map(
            planned ->
                new Planned(
                    toOriginal(planned.object()),
                    planned.requiresReplace(),
                    planned.legacyTypeSystem()));
  }

  @Override
  public ProviderResponse<Snapshot> planDelete(String type, Snapshot prior) {
    return plugin.planDelete(type, toCopy(prior)).map(this::toOriginal);
  }

  @Override
  public Applied apply(ApplyRequest request) {
    throw new IllegalStateException("Only a plan works in a copy of its folder.");
  }

  @Override
  public boolean repeatsCreateSafely(String type) {
    return plugin.repeatsCreateSafely(type);
  }

  @Override
  public ProviderResponse<Snapshot> importObject(String type, Value key) {
    return plugin.importObject(type, paths.toCopy(key)).map(this::toOriginal);
  }

  @Override
  public ProviderResponse<Snapshot> move(String type, MoveSource from) {
    return plugin.move(type, from).map(this::toOriginal);
  }

  @Override
  public List<ProviderDiagnostic> validateDataSource(String type, Value configuration) {
    return plugin.validateDataSource(type, paths.toCopy(configuration));
  }

  @Override
  public ProviderResponse<Value> readDataSource(String type, Value configuration) {
    Value given =
        type.equals(EXTERNAL) ? paths.mentionsToCopy(configuration) : paths.toCopy(configuration);
    return plugin.readDataSource(type, given).map(paths::toOriginal);
  }

  @Override
  public List<ProviderDiagnostic> validateEphemeral(String type, Value configuration) {
    return plugin.validateEphemeral(type, paths.toCopy(configuration));
  }

  @Override
  public ProviderResponse<Opened> openEphemeral(String type, Value configuration) {
    return plugin
        .openEphemeral(type, paths.toCopy(configuration))
        .map(opened -> new Opened(paths.toOriginal(opened.result()), opened.lease()));
  }

  @Override
  public ProviderResponse<Lease> renewEphemeral(String type, Lease lease) {
    return plugin.renewEphemeral(type, lease);
  }

  @Override
  public List<ProviderDiagnostic> closeEphemeral(String type, Lease lease) {
    return plugin.closeEphemeral(type, lease);
  }

  @Override
  public ProviderResponse<Value> call(String function, List<Value> arguments) {
    return plugin
        .call(function, arguments.stream().map(paths::toCopy).toList())
        .map(paths::toOriginal);
  }

  @Override
  public void stop() {
    plugin.stop();
  }

  private Snapshot toCopy(Snapshot object) {
    return rewrite(object, paths::toCopy);
  }

  private Snapshot toOriginal(Snapshot object) {
    return rewrite(object, paths::toOriginal);
  }

  private static Snapshot rewrite(Snapshot object, UnaryOperator<Value> change) {
    ResourceIdentity identity = object.identity();
    return new Snapshot(
        change.apply(object.attributes()),
        object.privateData(),
        identity == null
            ? null
            : new ResourceIdentity(identity.schemaVersion(), change.apply(identity.attributes())));
  }
}
