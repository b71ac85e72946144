package dev.sutler.terraform.plugin;

import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.plugin.PluginProtocol.ApplyChangeRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ApplyChangeResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ImportStateRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ImportStateResponse;
import dev.sutler.terraform.plugin.PluginProtocol.MoveStateRequest;
import dev.sutler.terraform.plugin.PluginProtocol.MoveStateResponse;
import dev.sutler.terraform.plugin.PluginProtocol.PlanChangeRequest;
import dev.sutler.terraform.plugin.PluginProtocol.PlanChangeResponse;
import dev.sutler.terraform.plugin.PluginProtocol.ReadResourceRequest;
import dev.sutler.terraform.plugin.PluginProtocol.ReadResourceResponse;
import dev.sutler.terraform.plugin.PluginProtocol.UpgradeRequest;
import dev.sutler.terraform.provider.ObjectChecks;
import dev.sutler.terraform.provider.PlanValidity;
import dev.sutler.terraform.provider.Provider.Applied;
import dev.sutler.terraform.provider.Provider.ApplyRequest;
import dev.sutler.terraform.provider.Provider.MoveSource;
import dev.sutler.terraform.provider.Provider.PlanRequest;
import dev.sutler.terraform.provider.Provider.Planned;
import dev.sutler.terraform.provider.Provider.Snapshot;
import dev.sutler.terraform.provider.ProviderDiagnostic;
import dev.sutler.terraform.provider.ProviderLostException;
import dev.sutler.terraform.state.ResourceIdentity;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls about an object of one managed resource type, with the checks on their replies. */
final class ResourceCalls {
  private final PluginChannel channel;
  private final SchemaReplies schemas;
  private final PluginCalls calls;
  private final String type;
  private final Value meta;
  private final ResourceCodec codec;

  ResourceCalls(
      PluginChannel channel, SchemaReplies schemas, PluginCalls calls, String type, Value meta) {
    this.channel = channel;
    this.schemas = schemas;
    this.calls = calls;
    this.type = type;
    this.meta = meta;
    this.codec = new ResourceCodec(schemas.schema(), type);
  }

  Value upgrade(long schemaVersion, Value attributes) {
    codec.requireReadable(schemaVersion, codec.schema());
    UpgradeRequest request = codec.upgradeRequest(schemaVersion, codec.raw(attributes));
    Value upgraded = codec.read(calls.call(Rpc.UPGRADE, request).getState());
    if (!upgraded.isPresent()) {
      throw calls.violation("lost a " + type + " while upgrading its state");
    }
    return ObjectChecks.unknownsAsNull(upgraded);
  }

  Optional<Snapshot> read(Snapshot stored) {
    ReadResourceRequest.Builder request =
        ReadResourceRequest.newBuilder()
            .setType(type)
            .setState(codec.write(stored.attributes()))
            .setPrivateData(WireValues.fromBase64(stored.privateData()))
            .setCapabilities(PluginCalls.CAPABILITIES);
    schemas.providerMeta(meta).ifPresent(request::setProviderMeta);
    codec.write(stored.identity(), calls).ifPresent(request::setIdentity);
    ReadResourceResponse reply =
        calls.call(Rpc.READ, request.build(), ReadResourceResponse::hasDeferred);
    Snapshot found =
        codec.read(
            reply.getState(), reply.getPrivateData(), reply.getIdentity(), stored.identity());
    return found.attributes().isNull() ? Optional.empty() : Optional.of(known(found));
  }

  Planned plan(PlanRequest question) {
    Value prior = question.prior().attributes();
    PlanChangeResponse reply =
        askForPlan(question.prior(), question.proposed(), question.configuration());

    Snapshot planned = planned(reply, question.prior());
    if (!planned.attributes().isPresent()) {
      throw calls.violation("planned no object for a " + type);
    }
    boolean legacy = reply.getLegacyTypeSystem();
    BlockSchema block = codec.schema().block();
    if (!legacy) {
      List<ValuePath> faults =
          PlanValidity.faults(block, prior, question.configuration(), planned.attributes());
      if (!faults.isEmpty()) {
        throw new CallRefusedException(
            violations(faults, "planned %s%s against its configuration"));
      }
    }
    List<ValuePath> forcing =
        reply.getRequiresReplaceList().stream()
            .map(WireValues::path)
            .filter(
                path -> ObjectChecks.forcesReplacement(block, path, prior, planned.attributes()))
            .distinct()
            .toList();
    return new Planned(planned, forcing, legacy);
  }

  Snapshot planDelete(Snapshot prior) {
    Snapshot planned = planned(askForPlan(prior, Value.ofNull(), Value.ofNull()), prior);
    if (!planned.attributes().isNull()) {
      throw calls.violation("planned to keep a " + type + " that is to be deleted");
    }
    return planned;
  }

  Applied apply(ApplyRequest change) {
    Snapshot planned = change.planned();
    ApplyChangeRequest.Builder request =
        ApplyChangeRequest.newBuilder()
            .setType(type)
            .setPrior(codec.write(change.prior()))
            .setPlanned(codec.write(planned.attributes()))
            .setConfig(codec.write(change.configuration()))
            .setPrivateData(WireValues.fromBase64(planned.privateData()));
    schemas.providerMeta(meta).ifPresent(request::setProviderMeta);
    codec.write(planned.identity(), calls).ifPresent(request::setIdentity);
    try {
      return applied(change, channel.call(Rpc.APPLY, request.build()));
    } catch (ValueException | UncheckedIOException e) {
      throw new ProviderLostException(
          "The provider %s acted on a %s, but its answer cannot be read: %s."
              .formatted(channel.source(), type, e.getMessage()),
          true);
    }
  }

  /** What is left of a change that failed and has told nothing of its object. */
  static Snapshot unchanged(ApplyRequest change) {
    Snapshot planned = change.planned();
    return new Snapshot(change.prior(), planned.privateData(), knownOnly(planned.identity()));
  }

  Snapshot importObject(Value key) {
    ImportStateRequest.Builder request =
        ImportStateRequest.newBuilder().setType(type).setCapabilities(PluginCalls.CAPABILITIES);
    if (key.type().equals(Type.STRING)) {
      request.setId(key.asString());
    } else {
      request.setIdentity(codec.writeIdentity(key));
    }
    // Old providers add related objects of other types, which have no address to go to.
    List<Snapshot> found =
        calls
            .call(Rpc.IMPORT, request.build(), ImportStateResponse::hasDeferred)
            .getObjectsList()
            .stream()
            .filter(object -> object.getType().equals(type))
            .map(
                object ->
                    codec.read(
                        object.getState(), object.getPrivateData(), object.getIdentity(), null))
            .filter(object -> object.attributes().isPresent())
            .toList();
    if (found.size() != 1) {
      throw new CallRefusedException(
          "import-failed",
          "The object cannot be imported",
          "The provider found %d objects of type %s, where one is needed. Check the id."
              .formatted(found.size(), type));
    }
    return known(found.get(0));
  }

  Snapshot move(MoveSource from) {
    MoveStateRequest.Builder request =
        MoveStateRequest.newBuilder()
            .setSourceProvider(from.provider())
            .setSourceType(from.type())
            .setSourceVersion(from.schemaVersion())
            .setSourceState(codec.raw(from.attributes()))
            .setTargetType(type)
            .setSourcePrivateData(WireValues.fromBase64(from.privateData()));
    ResourceIdentity identity = from.identity();
    if (identity != null) {
      request
          .setSourceIdentity(ResourceCodec.raw(identity))
          .setSourceIdentityVersion(identity.schemaVersion());
    }
    MoveStateResponse reply = calls.call(Rpc.MOVE, request.build());
    Snapshot moved =
        codec.read(reply.getState(), reply.getPrivateData(), reply.getIdentity(), null);
    if (!moved.attributes().isPresent()) {
      throw calls.violation("lost a " + from.type() + " while turning it into a " + type);
    }
    return known(moved);
  }

  private PlanChangeResponse askForPlan(Snapshot prior, Value proposed, Value configuration) {
    PlanChangeRequest.Builder request =
        PlanChangeRequest.newBuilder()
            .setType(type)
            .setPrior(codec.write(prior.attributes()))
            .setProposed(codec.write(proposed))
            .setConfig(codec.write(configuration))
            .setPrivateData(WireValues.fromBase64(prior.privateData()))
            .setCapabilities(PluginCalls.CAPABILITIES);
    schemas.providerMeta(meta).ifPresent(request::setProviderMeta);
    codec.write(prior.identity(), calls).ifPresent(request::setIdentity);
    return calls.call(Rpc.PLAN, request.build(), PlanChangeResponse::hasDeferred);
  }

  private Snapshot planned(PlanChangeResponse reply, Snapshot prior) {
    return codec.read(
        reply.getState(), reply.getPrivateData(), reply.getIdentity(), prior.identity());
  }

  private Applied applied(ApplyRequest change, ApplyChangeResponse reply) {
    Value planned = change.planned().attributes();
    Snapshot made =
        codec.read(
            reply.getState(),
            reply.getPrivateData(),
            reply.getIdentity(),
            change.planned().identity());
    Value object = made.attributes();
    List<ProviderDiagnostic> problems = new ArrayList<>(Rpc.APPLY.problems(reply));
    if (problems.stream().noneMatch(ProviderDiagnostic::isError)) {
      List<ValuePath> whole = List.of(ValuePath.ROOT);
      if (planned.isNull() != object.isNull()) {
        String what = planned.isNull() ? "kept the %s%s that it was to delete" : "returned no %s%s";
        problems.addAll(violations(whole, what));
      } else if (!object.isWhollyKnown()) {
        problems.addAll(violations(whole, "left parts of a %s%s unknown after applying it"));
      } else if (!reply.getLegacyTypeSystem()) {
        problems.addAll(
            violations(
                ObjectChecks.departures(planned, object), "made %s%s other than it planned"));
      }
    }
    boolean failed = problems.stream().anyMatch(ProviderDiagnostic::isError);
    return new Applied(failed && !object.isPresent() ? unchanged(change) : known(made), problems);
  }

  /** Map keys may be secret, so only the attribute at the top is named in the text. */
  private List<ProviderDiagnostic> violations(List<ValuePath> paths, String what) {
    return paths.stream()
        .map(
            path ->
                PluginCalls.violation(
                    channel.source(),
                    what.formatted(type, path.steps().isEmpty() ? "" : path.steps().get(0)),
                    path))
        .toList();
  }

  private static Snapshot known(Snapshot object) {
    return new Snapshot(
        ObjectChecks.unknownsAsNull(object.attributes()),
        object.privateData(),
        knownOnly(object.identity()));
  }

  private static @Nullable ResourceIdentity knownOnly(@Nullable ResourceIdentity identity) {
    return identity != null && identity.attributes().isWhollyKnown() ? identity : null;
  }
}
