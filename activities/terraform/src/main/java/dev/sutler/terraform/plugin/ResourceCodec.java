package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueJson;
import dev.sutler.terraform.plugin.PluginProtocol.DynamicValue;
import dev.sutler.terraform.plugin.PluginProtocol.IdentityData;
import dev.sutler.terraform.plugin.PluginProtocol.RawState;
import dev.sutler.terraform.plugin.PluginProtocol.UpgradeRequest;
import dev.sutler.terraform.provider.Provider.Snapshot;
import dev.sutler.terraform.provider.ProviderSchema;
import dev.sutler.terraform.provider.ResourceSchema;
import dev.sutler.terraform.state.ResourceIdentity;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the objects of one resource type into messages, and takes them out. */
final class ResourceCodec {
  private final String name;
  private final ResourceSchema schema;
  private final Type type;
  private final @Nullable ResourceSchema identitySchema;

  ResourceCodec(ProviderSchema provider, String name) {
    this.name = name;
    this.schema = PluginCalls.named(provider.resources(), name);
    this.type = schema.block().type();
    this.identitySchema = provider.identities().get(name);
  }

  ResourceSchema schema() {
    return schema;
  }

  UpgradeRequest upgradeRequest(long version, RawState stored) {
    return UpgradeRequest.newBuilder().setType(name).setVersion(version).setStored(stored).build();
  }

  DynamicValue write(Value object) {
    return WireValues.write(object, type);
  }

  RawState raw(Value stored) {
    return WireValues.rawState(stored, type);
  }

  /** The object in a {@code DynamicValue}, fit to be kept. */
  Value read(DynamicValue value) {
    return schema.withoutWriteOnly(schema.normalize(WireValues.read(value, type)));
  }

  /** The object in three fields of a reply. It keeps its identity unless it is given another. */
  Snapshot read(
      DynamicValue state,
      ByteString privateData,
      IdentityData identityData,
      @Nullable ResourceIdentity was) {
    ResourceIdentity identity = was;
    if (identitySchema != null) {
      Value given = WireValues.read(identityData.getValue(), identitySchema.block().type());
      identity = given.isNull() ? was : new ResourceIdentity(identitySchema.version(), given);
    }
    return new Snapshot(read(state), WireValues.toBase64(privateData), identity);
  }

  /** The message for a stored identity, which is upgraded if it is old. */
  Optional<IdentityData> write(@Nullable ResourceIdentity identity, PluginCalls calls) {
    if (identity == null || identitySchema == null || identity.attributes().isNull()) {
      return Optional.empty();
    }
    if (identity.schemaVersion() == identitySchema.version()) {
      return Optional.of(writeIdentity(identity.attributes()));
    }
    requireReadable(identity.schemaVersion(), identitySchema);
    UpgradeRequest request = upgradeRequest(identity.schemaVersion(), raw(identity));
    return Optional.of(calls.call(Rpc.UPGRADE_IDENTITY, request).getIdentity());
  }

  IdentityData writeIdentity(Value attributes) {
    if (identitySchema == null) {
      throw new CallRefusedException(
          "provider-unsupported",
          "The type has no identity",
          "This release of the provider cannot find a %s by identity. Give its id."
              .formatted(name));
    }
    return IdentityData.newBuilder()
        .setValue(WireValues.write(attributes, identitySchema.block().type()))
        .build();
  }

  static RawState raw(ResourceIdentity identity) {
    return RawState.newBuilder().setJson(ValueJson.write(identity.attributes()).toString()).build();
  }

  void requireReadable(long storedVersion, ResourceSchema present) {
    if (storedVersion > present.version()) {
      throw new CallRefusedException(
          "state-too-new",
          "State from a newer provider",
          "A %s was stored in form %d, and this release of its provider reads forms up to %d. Use a later release."
              .formatted(name, storedVersion, present.version()));
    }
  }
}
