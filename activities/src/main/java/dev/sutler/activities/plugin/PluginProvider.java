package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.Answer;
import dev.sutler.activities.provider.FunctionSchema;
import dev.sutler.activities.provider.Problem;
import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.activities.provider.ResourceSchema;
import dev.sutler.activities.provider.StoredAttributes;
import dev.sutler.language.config.LanguageVersion;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValuePath;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A provider whose calls go to a plugin's process. */
final class PluginProvider implements RunningProvider {
  private final Connection connection;
  private final Catalogue catalogue;

  PluginProvider(Connection connection, Catalogue catalogue) {
    this.connection = connection;
    this.catalogue = catalogue;
  }

  @Override
  public String source() {
    return connection.source();
  }

  @Override
  public ProviderSchema schema() {
    return catalogue.schema();
  }

  @Override
  public List<Problem> validateConfiguration(Value configuration) {
    return problems(Rpc.VALIDATE_PROVIDER, () -> new Request().message(1, settings(configuration)));
  }

  @Override
  public List<Problem> configure(Value configuration) {
    return problems(
        Rpc.CONFIGURE,
        () ->
            new Request()
                .text(1, LanguageVersion.CURRENT)
                .message(2, settings(configuration))
                .message(3, Exchange.capabilities()));
  }

  @Override
  public List<Problem> validate(String type, Value configuration) {
    return problems(
        Rpc.VALIDATE_RESOURCE,
        () -> about(schema().resources(), type, configuration).message(3, Exchange.capabilities()));
  }

  @Override
  public Answer<Value> upgrade(String type, long schemaVersion, StoredAttributes attributes) {
    return resource(type, calls -> calls.upgrade(schemaVersion, attributes));
  }

  @Override
  public Answer<Optional<Snapshot>> read(String type, String instanceId, Snapshot stored) {
    return resource(type, calls -> calls.read(stored));
  }

  @Override
  public Answer<Planned> plan(PlanRequest request) {
    return resource(request.type(), calls -> calls.plan(request));
  }

  @Override
  public Answer<Snapshot> planDelete(String type, Snapshot prior) {
    return catalogue.plansDeletes()
        ? resource(type, calls -> calls.planDelete(prior))
        : RunningProvider.super.planDelete(type, prior);
  }

  @Override
  public Applied apply(ApplyRequest request) {
    Answer<Applied> answer = resource(request.type(), calls -> calls.apply(request));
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
  public Answer<Snapshot> importObject(String type, Value key) {
    return resource(type, calls -> calls.importObject(key));
  }

  @Override
  public Answer<Snapshot> move(String type, MoveSource from) {
    return catalogue.movesState()
        ? resource(type, calls -> calls.move(from))
        : RunningProvider.super.move(type, from);
  }

  @Override
  public List<Problem> validateDataSource(String type, Value configuration) {
    return problems(
        Rpc.VALIDATE_DATA_SOURCE, () -> about(schema().dataSources(), type, configuration));
  }

  @Override
  public Answer<Value> readDataSource(String type, Value configuration) {
    return Exchange.answer(
        connection,
        exchange -> {
          Request request =
              about(schema().dataSources(), type, configuration)
                  .message(3, catalogue.providerMeta())
                  .message(4, Exchange.capabilities());
          Message reply = exchange.call(Rpc.READ_DATA_SOURCE, request, 3);
          return result(exchange, schema().dataSources(), type, reply.message(1));
        });
  }

  @Override
  public List<Problem> validateEphemeral(String type, Value configuration) {
    return problems(
        Rpc.VALIDATE_EPHEMERAL, () -> about(schema().ephemerals(), type, configuration));
  }

  @Override
  public Answer<Opened> openEphemeral(String type, Value configuration) {
    return Exchange.answer(
        connection,
        exchange -> {
          Request request =
              about(schema().ephemerals(), type, configuration).message(3, Exchange.capabilities());
          Message reply = exchange.call(Rpc.OPEN, request, 5);
          return new Opened(
              result(exchange, schema().ephemerals(), type, reply.message(3)),
              new Lease(reply.base64(4), renewAt(reply)));
        });
  }

  @Override
  public Answer<Lease> renewEphemeral(String type, Lease lease) {
    return Exchange.answer(
        connection,
        exchange -> {
          Message reply = exchange.call(Rpc.RENEW, about(type, lease));
          return new Lease(reply.has(3) ? reply.base64(3) : lease.privateData(), renewAt(reply));
        });
  }

  @Override
  public List<Problem> closeEphemeral(String type, Lease lease) {
    return problems(Rpc.CLOSE, () -> about(type, lease));
  }

  @Override
  public Answer<Value> call(String function, List<Value> arguments) {
    return Exchange.answer(
        connection,
        exchange -> {
          FunctionSchema signature = Exchange.named(schema().functions(), function);
          Request request = new Request().text(1, function);
          for (int i = 0; i < arguments.size(); i++) {
            Type type =
                signature
                    .parameter(i)
                    .orElseThrow(() -> new ValueException("there are too many arguments"))
                    .type();
            request.message(2, WireValues.write(arguments.get(i), type));
          }
          Message reply = exchange.call(Rpc.CALL_FUNCTION, request);
          if (reply.has(2)) {
            throw new Refused(List.of(functionError(reply.message(2))));
          }
          return WireValues.read(reply.message(1), signature.result());
        });
  }

  @Override
  public void stop() {
    connection.tell(Rpc.STOP);
  }

  @Override
  public boolean isAlive() {
    return connection.isAlive();
  }

  @Override
  public void close() {
    connection.close();
  }

  private <T> Answer<T> resource(String type, Function<ResourceCalls, T> work) {
    return Exchange.answer(
        connection,
        exchange -> work.apply(new ResourceCalls(connection, catalogue, exchange, type)));
  }

  private List<Problem> problems(Rpc rpc, Supplier<Request> request) {
    return Exchange.answer(connection, exchange -> exchange.call(rpc, request.get())).problems();
  }

  private Request settings(Value configuration) {
    return WireValues.write(configuration, schema().configuration().type());
  }

  private static Request about(Map<String, ResourceSchema> kind, String type, Value configuration) {
    Type schema = Exchange.named(kind, type).block().type();
    return new Request().text(1, type).message(2, WireValues.write(configuration, schema));
  }

  private static Request about(String type, Lease lease) {
    return new Request().text(1, type).base64(2, lease.privateData());
  }

  private static Value result(
      Exchange exchange, Map<String, ResourceSchema> kind, String type, Message value) {
    Value result = WireValues.read(value, Exchange.named(kind, type).block().type());
    if (result.isNull() || !result.isWhollyKnown()) {
      throw exchange.breach("gave no complete result for " + type);
    }
    return result;
  }

  private static Optional<Instant> renewAt(Message reply) {
    return reply.messages(2).stream()
        .map(time -> Instant.ofEpochSecond(time.number(1), time.number(2)))
        .findFirst();
  }

  private static Problem functionError(Message error) {
    return new Problem(
        Diagnostic.error(
            "provider-function", "The provider's function failed", error.text(1), null),
        error.has(2)
            ? ValuePath.ROOT.then(new ValuePath.Index((int) error.number(2)))
            : ValuePath.ROOT);
  }
}
