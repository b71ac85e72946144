package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.Identity;
import dev.sutler.activities.provider.Provider.Snapshot;
import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.activities.provider.ResourceSchema;
import dev.sutler.activities.provider.StoredAttributes;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import org.jspecify.annotations.Nullable;

/** Puts the objects of one resource type into messages, and takes them out. */
final class ResourceCodec {
  private final String name;
  private final ResourceSchema schema;
  private final Type type;
  private final @Nullable ResourceSchema identitySchema;

  ResourceCodec(ProviderSchema provider, String name) {
    this.name = name;
    this.schema = Exchange.named(provider.resources(), name);
    this.type = schema.block().type();
    this.identitySchema = provider.identities().get(name);
  }

  ResourceSchema schema() {
    return schema;
  }

  /** A request that starts, as most do, with the type's name. */
  Request request() {
    return new Request().text(1, name);
  }

  Request write(Value object) {
    return WireValues.write(object, type);
  }

  Request write(StoredAttributes stored) {
    return WireValues.rawState(stored, type);
  }

  /** The object in a {@code DynamicValue}, fit to be kept. */
  Value read(Message value) {
    return schema.withoutWriteOnly(schema.normalize(WireValues.read(value, type)));
  }

  /** The object in three fields of a reply. It keeps its identity unless it is given another. */
  Snapshot read(
      Message reply, int objectField, int privateField, int identityField, @Nullable Identity was) {
    Identity identity = was;
    if (identitySchema != null) {
      Value given =
          WireValues.read(reply.message(identityField).message(1), identitySchema.block().type());
      identity = given.isNull() ? was : new Identity(identitySchema.version(), given);
    }
    return new Snapshot(read(reply.message(objectField)), reply.base64(privateField), identity);
  }

  /** The {@code ResourceIdentityData} for a stored identity, which is upgraded if it is old. */
  @Nullable Request write(@Nullable Identity identity, Exchange exchange) {
    if (identity == null || identitySchema == null || identity.attributes().isNull()) {
      return null;
    }
    if (identity.schemaVersion() == identitySchema.version()) {
      return writeIdentity(identity.attributes());
    }
    requireReadable(identity.schemaVersion(), identitySchema);
    Request request = request().number(2, identity.schemaVersion()).message(3, raw(identity));
    return new Request().bytes(1, exchange.call(Rpc.UPGRADE_IDENTITY, request).message(1).bytes(1));
  }

  Request writeIdentity(Value attributes) {
    if (identitySchema == null) {
      throw new Refused(
          "provider-unsupported",
          "The type has no identity",
          "This release of the provider cannot find a %s by identity. Give its id."
              .formatted(name));
    }
    return new Request().message(1, WireValues.write(attributes, identitySchema.block().type()));
  }

  /** An identity as a {@code RawState}. */
  static Request raw(Identity identity) {
    return new Request().text(1, ValueJson.write(identity.attributes()).toString());
  }

  void requireReadable(long storedVersion, ResourceSchema present) {
    if (storedVersion > present.version()) {
      throw new Refused(
          "state-too-new",
          "State from a newer provider",
          "A %s was stored in form %d, and this release of its provider reads forms up to %d. Use a later release."
              .formatted(name, storedVersion, present.version()));
    }
  }
}
