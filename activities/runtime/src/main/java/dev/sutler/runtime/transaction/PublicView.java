package dev.sutler.runtime.transaction;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.masking.Masker;
import dev.sutler.base.step.HostConnection;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.runtime.document.AttemptRecord;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.StepSummary;
import dev.sutler.terraform.state.HostEndpoint;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.SecretValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What anyone may know of an instance. */
public final class PublicView {

  private final Instance instance;
  private final Masker masker;

  public PublicView(Instance instance, Masker masker) {
    this.instance = instance;
    this.masker = masker.learn(SecretValues.heldBy(List.of(instance)));
  }

  /** The provider's id for the object. */
  public @Nullable String id() {
    Value attributes = instance.attributes();
    if (!attributes.isPresent() || attributes.isMarked()) {
      return null;
    }
    return attributes
        .attribute("id")
        .filter(id -> id.isPresent() && !id.isMarked() && id.type().equals(Type.STRING))
        .map(id -> masker.mask(id.asString()))
        .orElse(null);
  }

  /** The detail of an event, with what only a replacement or a move has. */
  public Detail.Resource resource(@Nullable String replaces, @Nullable InstanceAddress from) {
    HostEndpoint endpoint = instance.provisioning().endpoint();
    Map<String, JsonNode> attributes = new LinkedHashMap<>();
    PublicJson.of(instance.attributes(), masker).forEachEntry(attributes::put);
    return new Detail.Resource(
        instance.id(),
        instance.address().type(),
        id(),
        instance.status().toString(),
        attributes,
        endpoint == null ? null : masker.mask(endpoint.host()),
        endpoint == null ? null : endpoint.port(),
        endpoint == null || endpoint.user().isEmpty() ? null : masker.mask(endpoint.user()),
        replaces,
        from == null ? null : from.toString());
  }

  /** The host that the attempt was for. Without one, or for a local one, the instance's own. */
  public @Nullable String host(@Nullable AttemptRecord attempt) {
    if (attempt instanceof AttemptRecord.Waiting waiting) {
      return host(waiting.target().connection(), waiting.secrets());
    }
    if (attempt instanceof AttemptRecord.Started started) {
      return host(started.reached().connection(), started.attempt().step().secrets());
    }
    AttemptRecord.Failure failure =
        attempt instanceof AttemptRecord.Ended ended ? ended.failure() : null;
    return failure == null || failure.host() == null ? host(null, List.of()) : failure.host();
  }

  private @Nullable String host(@Nullable HostConnection connection, List<String> secrets) {
    if (connection != null) {
      return masker.with(secrets).mask(connection.host());
    }
    HostEndpoint endpoint = instance.provisioning().endpoint();
    return endpoint == null ? null : masker.mask(endpoint.host());
  }

  Detail.Taint taint(TaintCause why, @Nullable String url) {
    StepSummary step = why.step();
    return new Detail.Taint(
        instance.id(),
        instance.address().type(),
        id(),
        why.cause(),
        why.byUser(),
        step == null ? null : step.number(),
        step == null ? null : step.provisioner(),
        why.exitCode(),
        why.output(),
        url,
        why.host() == null ? host(null) : why.host(),
        step == null ? null : step.label(),
        why.failsRun());
  }

  Detail.Outdated outdated(TaintCause why, @Nullable String url) {
    Detail.Taint same = taint(why, url);
    return new Detail.Outdated(
        same.instanceId(),
        same.type(),
        same.id(),
        same.cause(),
        same.step(),
        same.provisioner(),
        same.exitCode(),
        same.output(),
        same.url(),
        same.host(),
        same.label(),
        same.failsRun());
  }
}
