package dev.sutler.terraform.provider;

import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.state.ResourceIdentity;
import dev.sutler.terraform.state.ResourceObject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Manages the objects of some resource types, with the calls of Terraform's plugin protocol. Values
 * cross it without marks, and a null object needs no type. Implementations are thread-safe. Calls
 * block, and name only types and functions that the {@link #schema()} has.
 *
 * <p>What the provider objects to is in its {@link ProviderResponse}. A provider that does not
 * answer at all throws {@link ProviderLostException}. Validating and calling functions need no
 * {@link #configure}; the other calls do.
 */
public interface Provider {

  /** The source address, such as {@code terraform.io/builtin/terraform}. */
  String source();

  ProviderSchema schema();

  /** What a module's {@code provider_meta} block may say, if the provider takes one. */
  default Optional<BlockSchema> metaSchema() {
    return Optional.empty();
  }

  /** The same provider, whose reads, plans and changes carry a value of the {@link #metaSchema}. */
  default Provider withMeta(Value meta) {
    return this;
  }

  /** Problems with a provider block that fits the schema and may be unknown in part. */
  default List<ProviderDiagnostic> validateConfiguration(Value configuration) {
    return List.of();
  }

  /** Hands over the provider block's values, which may be unknown in part. Called once. */
  default List<ProviderDiagnostic> configure(Value configuration) {
    return List.of();
  }

  /** Problems with a resource block that fits the schema and may be unknown in part. */
  default List<ProviderDiagnostic> validate(String type, Value configuration) {
    return List.of();
  }

  /** Brings attributes that were stored under {@code schemaVersion} up to the present schema. */
  ProviderResponse<Value> upgrade(String type, long schemaVersion, Value attributes);

  /** The object as it is now, or nothing if it no longer exists. */
  ProviderResponse<Optional<Snapshot>> read(String type, String instanceId, Snapshot stored);

  /** Predicts the object. What only the apply can tell is unknown. */
  ProviderResponse<Planned> plan(PlanRequest request);

  /** Lets the provider warn of a delete or refuse it. The answer is what the delete has planned. */
  default ProviderResponse<Snapshot> planDelete(String type, Snapshot prior) {
    return ProviderResponse.of(new Snapshot(Value.ofNull(), prior.privateData(), prior.identity()));
  }

  /** Creates, updates or deletes the object. */
  Applied apply(ApplyRequest request);

  /** Whether a create that is repeated under the same instance id makes no second object. */
  boolean repeatsCreateSafely(String type);

  /**
   * Finds an existing object, which is complete only after a {@link #read}.
   *
   * @param key its import id as a string, or its identity as an object
   */
  default ProviderResponse<Snapshot> importObject(String type, Value key) {
    return unsupported("import a " + type);
  }

  /** Turns an object of another type, perhaps of another provider, into one of {@code type}. */
  default ProviderResponse<Snapshot> move(String type, MoveSource from) {
    return unsupported("turn a " + from.type() + " into a " + type);
  }

  default List<ProviderDiagnostic> validateDataSource(String type, Value configuration) {
    return List.of();
  }

  /** Reads a data source whose configuration is wholly known. */
  default ProviderResponse<Value> readDataSource(String type, Value configuration) {
    return unsupported("read " + type);
  }

  default List<ProviderDiagnostic> validateEphemeral(String type, Value configuration) {
    return List.of();
  }

  /** Opens an ephemeral resource whose configuration is wholly known. */
  default ProviderResponse<Opened> openEphemeral(String type, Value configuration) {
    return unsupported("open " + type);
  }

  /** Only for a lease that names a time to renew it. */
  default ProviderResponse<Lease> renewEphemeral(String type, Lease lease) {
    return ProviderResponse.of(lease);
  }

  default List<ProviderDiagnostic> closeEphemeral(String type, Lease lease) {
    return List.of();
  }

  /**
   * Calls a function with arguments that fit its {@link FunctionSchema}. The path of a problem with
   * one argument is that argument's index.
   */
  default ProviderResponse<Value> call(String function, List<Value> arguments) {
    return unsupported("call " + function);
  }

  /**
   * Asks the calls under way to end soon, and does not wait. They still answer, and some providers
   * pay no heed. Never throws.
   */
  default void stop() {}

  private <T> ProviderResponse<T> unsupported(String action) {
    return ProviderResponse.failed(
        ProviderDiagnostic.error(
            "provider-unsupported",
            "The provider cannot do this",
            "The provider %s has no way to %s.".formatted(source(), action)));
  }

  /**
   * An object as its provider knows it. All three parts are to be stored, and handed back.
   *
   * @param attributes a null if there is no object
   * @param privateData the provider's own bytes, in Base64
   */
  record Snapshot(Value attributes, String privateData, @Nullable ResourceIdentity identity) {
    public Snapshot(Value attributes, String privateData) {
      this(attributes, privateData, null);
    }

    /** A stored object as it is handed to its provider. */
    public static Snapshot of(ResourceObject object) {
      return new Snapshot(
          object.attributes().deepUnmarked(), object.privateData(), object.identity());
    }

    @Override
    public String toString() {
      return "snapshot";
    }
  }

  /**
   * A question about one object.
   *
   * @param prior has null attributes for a create
   * @param proposed what {@link ResourceSchema#propose} gives
   */
  record PlanRequest(String type, Snapshot prior, Value proposed, Value configuration) {}

  /**
   * The predicted object.
   *
   * @param requiresReplace the attributes that change and cannot do so in place
   * @param legacyTypeSystem whether the provider's SDK is excused from keeping to its plans; {@code
   *     ignore_changes} must then be applied again to the object
   */
  record Planned(Snapshot object, List<ValuePath> requiresReplace, boolean legacyTypeSystem) {}

  /**
   * A change to make: {@code prior} has null attributes for a create, {@code planned} for a delete.
   */
  record ApplyRequest(
      String type, String instanceId, Value prior, Snapshot planned, Value configuration) {}

  /** What exists after a change. It is wholly known, and worth keeping even if there are errors. */
  record Applied(Snapshot object, List<ProviderDiagnostic> problems) {}

  /** An object as it was stored for the provider with the source address {@code provider}. */
  record MoveSource(
      String provider,
      String type,
      long schemaVersion,
      Value attributes,
      String privateData,
      @Nullable ResourceIdentity identity) {
    @Override
    public String toString() {
      return type + " of " + provider;
    }
  }

  /** An open ephemeral resource. */
  record Opened(Value result, Lease lease) {
    @Override
    public String toString() {
      return "open ephemeral resource";
    }
  }

  /** What renews and closes an ephemeral resource, and when to renew it, if ever. */
  record Lease(String privateData, Optional<Instant> renewAt) {
    @Override
    public String toString() {
      return "lease";
    }
  }
}
