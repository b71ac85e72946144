package dev.sutler.terraform.plugin;

import com.google.protobuf.MessageLite;
import dev.sutler.language.body.LanguageVersion;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.plugin.PluginProtocol.BlockRequest;
import dev.sutler.terraform.plugin.PluginProtocol.CallFunctionRequest;
import dev.sutler.terraform.plugin.PluginProtocol.CallFunctionResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ConfigureRequest;
import dev.sutler.terraform.plugin.PluginProtocol.DynamicValue;
import dev.sutler.terraform.plugin.PluginProtocol.LeaseRequest;
import dev.sutler.terraform.plugin.PluginProtocol.OpenResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ReadDataRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ReadDataResponse;
import dev.sutler.terraform.plugin.PluginProtocol.RenewResponse;
import dev.sutler.terraform.plugin.PluginProtocol.Timestamp;
import dev.sutler.terraform.plugin.PluginProtocol.ValidateProviderRequest;
import dev.sutler.terraform.provider.FunctionSchema;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.ProviderDiagnostic;
import dev.sutler.terraform.provider.ProviderResponse;
import dev.sutler.terraform.provider.ProviderSchema;
import dev.sutler.terraform.provider.ResourceSchema;
import dev.sutler.terraform.provider.RunningProvider;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A provider whose calls go to a plugin's process. */
final class PluginProvider implements RunningProvider {
  private final PluginChannel channel;
  private final SchemaReplies schemas;
  private final Value meta;

  PluginProvider(PluginChannel channel, SchemaReplies schemas) {
    this(channel, schemas, Value.ofNull());
  }

  private PluginProvider(PluginChannel channel, SchemaReplies schemas, Value meta) {
    this.channel = channel;
    this.schemas = schemas;
    this.meta = meta;
  }

  @Override
  public String source() {
    return channel.source();
  }

  @Override
  public ProviderSchema schema() {
    return schemas.schema();
  }

  @Override
  public Optional<BlockSchema> metaSchema() {
    return schemas.metaSchema();
  }

  @Override
  public Provider withMeta(Value meta) {
    return new PluginProvider(channel, schemas, meta);
  }

  @Override
  public List<ProviderDiagnostic> validateConfiguration(Value configuration) {
    return problems(
        Rpc.VALIDATE_PROVIDER,
        () -> ValidateProviderRequest.newBuilder().setConfig(settings(configuration)).build());
  }

  @Override
  public List<ProviderDiagnostic> configure(Value configuration) {
    return problems(
        Rpc.CONFIGURE,
        () ->
            ConfigureRequest.newBuilder()
                .setTerraformVersion(LanguageVersion.CURRENT)
                .setConfig(settings(configuration))
                .setCapabilities(PluginCalls.CAPABILITIES)
                .build());
  }

  @Override
  public List<ProviderDiagnostic> validate(String type, Value configuration) {
    return problems(
        Rpc.VALIDATE_RESOURCE,
        () ->
            about(schema().resources(), type, configuration)
                .setCapabilities(PluginCalls.CAPABILITIES)
                .build());
  }

  @Override
  public ProviderResponse<Value> upgrade(String type, long schemaVersion, Value attributes) {
    return resource(type, calls -> calls.upgrade(schemaVersion, attributes));
  }

  @Override
  public ProviderResponse<Optional<Snapshot>> read(
      String type, String instanceId, Snapshot stored) {
    return resource(type, calls -> calls.read(stored));
  }

  @Override
  public ProviderResponse<Planned> plan(PlanRequest request) {
    return resource(request.type(), calls -> calls.plan(request));
  }

  @Override
  public ProviderResponse<Snapshot> planDelete(String type, Snapshot prior) {
    return schemas.capabilities().getPlansDeletes()
        ? resource(type, calls -> calls.planDelete(prior))
        : RunningProvider.super.planDelete(type, prior);
  }

  @Override
  public Applied apply(ApplyRequest request) {
    ProviderResponse<Applied> answer = resource(request.type(), calls -> calls.apply(request));
    Applied applied = answer.value();
    return applied == null
        ? new Applied(ResourceCalls.unchanged(request), answer.problems())
        : applied;
  }

  @Override
  public boolean repeatsCreateSafely(String type) {
    return false;
  }

  @Override
  public ProviderResponse<Snapshot> importObject(String type, Value key) {
    return resource(type, calls -> calls.importObject(key));
  }

  @Override
  public ProviderResponse<Snapshot> move(String type, MoveSource from) {
    return schemas.capabilities().getMovesState()
        ? resource(type, calls -> calls.move(from))
        : RunningProvider.super.move(type, from);
  }

  @Override
  public List<ProviderDiagnostic> validateDataSource(String type, Value configuration) {
    return problems(
        Rpc.VALIDATE_DATA_SOURCE, () -> about(schema().dataSources(), type, configuration).build());
  }

  @Override
  public ProviderResponse<Value> readDataSource(String type, Value configuration) {
    return PluginCalls.answer(
        channel,
        calls -> {
          ReadDataRequest.Builder request =
              ReadDataRequest.newBuilder()
                  .setType(type)
                  .setConfig(config(schema().dataSources(), type, configuration))
                  .setCapabilities(PluginCalls.CAPABILITIES);
          schemas.providerMeta(meta).ifPresent(request::setProviderMeta);
          ReadDataResponse reply =
              calls.call(Rpc.READ_DATA_SOURCE, request.build(), ReadDataResponse::hasDeferred);
          return result(calls, schema().dataSources(), type, reply.getState());
        });
  }

  @Override
  public List<ProviderDiagnostic> validateEphemeral(String type, Value configuration) {
    return problems(
        Rpc.VALIDATE_EPHEMERAL, () -> about(schema().ephemerals(), type, configuration).build());
  }

  @Override
  public ProviderResponse<Opened> openEphemeral(String type, Value configuration) {
    return PluginCalls.answer(
        channel,
        calls -> {
          BlockRequest request =
              about(schema().ephemerals(), type, configuration)
                  .setCapabilities(PluginCalls.CAPABILITIES)
                  .build();
          OpenResponse reply = calls.call(Rpc.OPEN, request, OpenResponse::hasDeferred);
          return new Opened(
              result(calls, schema().ephemerals(), type, reply.getResult()),
              new Lease(
                  WireValues.toBase64(reply.getPrivateData()),
                  renewAt(reply.hasRenewAt(), reply.getRenewAt())));
        });
  }

  @Override
  public ProviderResponse<Lease> renewEphemeral(String type, Lease lease) {
    return PluginCalls.answer(
        channel,
        calls -> {
          RenewResponse reply = calls.call(Rpc.RENEW, about(type, lease));
          return new Lease(
              reply.hasPrivateData()
                  ? WireValues.toBase64(reply.getPrivateData())
                  : lease.privateData(),
              renewAt(reply.hasRenewAt(), reply.getRenewAt()));
        });
  }

  @Override
  public List<ProviderDiagnostic> closeEphemeral(String type, Lease lease) {
    return problems(Rpc.CLOSE, () -> about(type, lease));
  }

  @Override
  public ProviderResponse<Value> call(String function, List<Value> arguments) {
    return PluginCalls.answer(
        channel,
        calls -> {
          FunctionSchema signature = PluginCalls.named(schema().functions(), function);
          CallFunctionRequest.Builder request = CallFunctionRequest.newBuilder().setName(function);
          for (int i = 0; i < arguments.size(); i++) {
            Type type =
                signature
                    .parameter(i)
                    .orElseThrow(() -> new ValueException("there are too many arguments"))
                    .type();
            request.addArguments(WireValues.write(arguments.get(i), type));
          }
          CallFunctionResponse reply = calls.call(Rpc.CALL_FUNCTION, request.build());
          if (reply.hasFailure()) {
            throw new CallRefusedException(List.of(functionError(reply.getFailure())));
          }
          return WireValues.read(reply.getResult(), signature.result());
        });
  }

  @Override
  public void stop() {
    channel.tell(Rpc.STOP);
  }

  @Override
  public boolean isAlive() {
    return channel.isAlive();
  }

  @Override
  public void close() {
    channel.close();
  }

  private <T> ProviderResponse<T> resource(String type, Function<ResourceCalls, T> work) {
    return PluginCalls.answer(
        channel, calls -> work.apply(new ResourceCalls(channel, schemas, calls, type, meta)));
  }

  private <Q extends MessageLite> List<ProviderDiagnostic> problems(
      Rpc<Q, ?> rpc, Supplier<Q> request) {
    return PluginCalls.answer(channel, calls -> calls.call(rpc, request.get())).problems();
  }

  private DynamicValue settings(Value configuration) {
    return WireValues.write(configuration, schema().configuration().type());
  }

  private static DynamicValue config(
      Map<String, ResourceSchema> kind, String type, Value configuration) {
    return WireValues.write(configuration, PluginCalls.named(kind, type).block().type());
  }

  private static BlockRequest.Builder about(
      Map<String, ResourceSchema> kind, String type, Value configuration) {
    return BlockRequest.newBuilder().setType(type).setConfig(config(kind, type, configuration));
  }

  private static LeaseRequest about(String type, Lease lease) {
    return LeaseRequest.newBuilder()
        .setType(type)
        .setPrivateData(WireValues.fromBase64(lease.privateData()))
        .build();
  }

  private static Value result(
      PluginCalls calls, Map<String, ResourceSchema> kind, String type, DynamicValue value) {
    Value result = WireValues.read(value, PluginCalls.named(kind, type).block().type());
    if (result.isNull() || !result.isWhollyKnown()) {
      throw calls.violation("gave no complete result for " + type);
    }
    return result;
  }

  private static Optional<Instant> renewAt(boolean given, Timestamp time) {
    return given
        ? Optional.of(Instant.ofEpochSecond(time.getSeconds(), time.getNanos()))
        : Optional.empty();
  }

  private static ProviderDiagnostic functionError(CallFunctionResponse.Failure error) {
    return new ProviderDiagnostic(
        Diagnostic.error(
            "provider-function", "The provider's function failed", error.getText(), null),
        error.hasArgument()
            ? ValuePath.ROOT.then(new ValuePath.Index((int) error.getArgument()))
            : ValuePath.ROOT);
  }
}
