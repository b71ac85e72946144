package dev.sutler.runtime.transaction;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.base.masking.Masker;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.schemas.Detail;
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
        endpoint == null ? null : masker.mask(endpoint.user()),
        replaces,
        from == null ? null : from.toString());
  }

  Detail.Taint taint(TaintCause why, @Nullable String url) {
    return new Detail.Taint(
        instance.id(),
        instance.address().type(),
        id(),
        why.cause(),
        why.byUser(),
        why.step(),
        why.provisioner(),
        why.exitCode(),
        why.output(),
        url);
  }
}
