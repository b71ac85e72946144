package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.Identity;
import dev.sutler.activities.provider.ObjectChecks;
import dev.sutler.activities.provider.PlanValidity;
import dev.sutler.activities.provider.Problem;
import dev.sutler.activities.provider.Provider.Applied;
import dev.sutler.activities.provider.Provider.ApplyRequest;
import dev.sutler.activities.provider.Provider.MoveSource;
import dev.sutler.activities.provider.Provider.PlanRequest;
import dev.sutler.activities.provider.Provider.Planned;
import dev.sutler.activities.provider.Provider.Snapshot;
import dev.sutler.activities.provider.ProviderLostException;
import dev.sutler.activities.provider.StoredAttributes;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.language.value.ValuePath;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The calls about an object of one managed resource type, with the checks on their replies. */
final class ResourceCalls {
  private final Connection connection;
  private final Catalogue catalogue;
  private final Exchange exchange;
  private final String type;
  private final ResourceCodec codec;

  ResourceCalls(Connection connection, Catalogue catalogue, Exchange exchange, String type) {
    this.connection = connection;
    this.catalogue = catalogue;
    this.exchange = exchange;
    this.type = type;
    this.codec = new ResourceCodec(catalogue.schema(), type);
  }

  Value upgrade(long schemaVersion, StoredAttributes attributes) {
    codec.requireReadable(schemaVersion, codec.schema());
    Request request = codec.request().number(2, schemaVersion).message(3, codec.write(attributes));
    Value upgraded = codec.read(exchange.call(Rpc.UPGRADE, request).message(1));
    if (!upgraded.isPresent()) {
      throw exchange.breach("lost a " + type + " while upgrading its state");
    }
    return ObjectChecks.unknownsAsNull(upgraded);
  }

  Optional<Snapshot> read(Snapshot stored) {
    Request request =
        codec
            .request()
            .message(2, codec.write(stored.attributes()))
            .base64(3, stored.privateData())
            .message(4, catalogue.providerMeta())
            .message(5, Exchange.capabilities())
            .message(6, codec.write(stored.identity(), exchange));
    Snapshot found = codec.read(exchange.call(Rpc.READ, request, 4), 1, 3, 5, stored.identity());
    return found.attributes().isNull() ? Optional.empty() : Optional.of(known(found));
  }

  Planned plan(PlanRequest question) {
    Value prior = question.prior().attributes();
    Message reply = askForPlan(question.prior(), question.proposed(), question.configuration());
    Snapshot planned = codec.read(reply, 1, 3, 7, question.prior().identity());
    if (!planned.attributes().isPresent()) {
      throw exchange.breach("planned no object for a " + type);
    }
    boolean legacy = reply.flag(5);
    BlockSchema block = codec.schema().block();
    if (!legacy) {
      List<ValuePath> faults =
          PlanValidity.faults(block, prior, question.configuration(), planned.attributes());
      if (!faults.isEmpty()) {
        throw new Refused(breaches(faults, "planned %s%s against its configuration"));
      }
    }
    List<ValuePath> forcing =
        reply.messages(2).stream()
            .map(Rpc::path)
            .filter(
                path -> ObjectChecks.forcesReplacement(block, path, prior, planned.attributes()))
            .distinct()
            .toList();
    return new Planned(planned, forcing, legacy);
  }

  Snapshot planDelete(Snapshot prior) {
    Message reply = askForPlan(prior, Value.ofNull(), Value.ofNull());
    Snapshot planned = codec.read(reply, 1, 3, 7, prior.identity());
    if (!planned.attributes().isNull()) {
      throw exchange.breach("planned to keep a " + type + " that is to be deleted");
    }
    return planned;
  }

  Applied apply(ApplyRequest change) {
    Snapshot planned = change.planned();
    Request request =
        codec
            .request()
            .message(2, codec.write(change.prior()))
            .message(3, codec.write(planned.attributes()))
            .message(4, codec.write(change.configuration()))
            .base64(5, planned.privateData())
            .message(6, catalogue.providerMeta())
            .message(7, codec.write(planned.identity(), exchange));
    try {
      return applied(change, connection.call(Rpc.APPLY, request));
    } catch (ValueException | UncheckedIOException e) {
      throw new ProviderLostException(
          "The provider %s acted on a %s, but its answer cannot be read: %s."
              .formatted(connection.source(), type, e.getMessage()),
          true);
    }
  }

  /** What is left of a change that failed and has told nothing of its object. */
  static Snapshot unchanged(ApplyRequest change) {
    Snapshot planned = change.planned();
    return new Snapshot(change.prior(), planned.privateData(), knownOnly(planned.identity()));
  }

  Snapshot importObject(Value key) {
    Request request = codec.request().message(3, Exchange.capabilities());
    if (key.type().equals(Type.STRING)) {
      request.text(2, key.asString());
    } else {
      request.message(4, codec.writeIdentity(key));
    }
    // Old providers add related objects of other types, which have no address to go to.
    List<Snapshot> found =
        exchange.call(Rpc.IMPORT, request, 3).messages(1).stream()
            .filter(object -> object.text(1).equals(type))
            .map(object -> codec.read(object, 2, 3, 4, null))
            .filter(object -> object.attributes().isPresent())
            .toList();
    if (found.size() != 1) {
      throw new Refused(
          "import-failed",
          "The object cannot be imported",
          "The provider found %d objects of type %s, where one is needed. Check the id."
              .formatted(found.size(), type));
    }
    return known(found.get(0));
  }

  Snapshot move(MoveSource from) {
    Request request =
        new Request()
            .text(1, from.provider())
            .text(2, from.type())
            .number(3, from.schemaVersion())
            .message(4, codec.write(from.attributes()))
            .text(5, type)
            .base64(6, from.privateData());
    Identity identity = from.identity();
    if (identity != null) {
      request.message(7, ResourceCodec.raw(identity)).number(8, identity.schemaVersion());
    }
    Snapshot moved = codec.read(exchange.call(Rpc.MOVE, request), 1, 3, 4, null);
    if (!moved.attributes().isPresent()) {
      throw exchange.breach("lost a " + from.type() + " while turning it into a " + type);
    }
    return known(moved);
  }

  private Message askForPlan(Snapshot prior, Value proposed, Value configuration) {
    Request request =
        codec
            .request()
            .message(2, codec.write(prior.attributes()))
            .message(3, codec.write(proposed))
            .message(4, codec.write(configuration))
            .base64(5, prior.privateData())
            .message(6, catalogue.providerMeta())
            .message(7, Exchange.capabilities())
            .message(8, codec.write(prior.identity(), exchange));
    return exchange.call(Rpc.PLAN, request, 6);
  }

  private Applied applied(ApplyRequest change, Message reply) {
    Value planned = change.planned().attributes();
    Snapshot made = codec.read(reply, 1, 2, 5, change.planned().identity());
    Value object = made.attributes();
    List<Problem> problems = new ArrayList<>(Rpc.APPLY.problems(reply));
    if (problems.stream().noneMatch(Problem::isError)) {
      List<ValuePath> whole = List.of(ValuePath.ROOT);
      if (planned.isNull() != object.isNull()) {
        String what = planned.isNull() ? "kept the %s%s that it was to delete" : "returned no %s%s";
        problems.addAll(breaches(whole, what));
      } else if (!object.isWhollyKnown()) {
        problems.addAll(breaches(whole, "left parts of a %s%s unknown after applying it"));
      } else if (!reply.flag(4)) {
        problems.addAll(
            breaches(ObjectChecks.departures(planned, object), "made %s%s other than it planned"));
      }
    }
    boolean failed = problems.stream().anyMatch(Problem::isError);
    return new Applied(failed && !object.isPresent() ? unchanged(change) : known(made), problems);
  }

  /** Map keys may be secret, so only the attribute at the top is named in the text. */
  private List<Problem> breaches(List<ValuePath> paths, String what) {
    return paths.stream()
        .map(
            path ->
                Exchange.breach(
                    connection.source(),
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

  private static @Nullable Identity knownOnly(@Nullable Identity identity) {
    return identity != null && identity.attributes().isWhollyKnown() ? identity : null;
  }
}
