package dev.sutler.runtime.service.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.base.masking.Masker;
import dev.sutler.runtime.service.Caller;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.EventCodec;
import dev.sutler.schemas.Role;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.state.SecretValues;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Keeps the values of sensitive outputs out of the attributes in events, for a caller who may not
 * read those outputs. An attribute that only feeds one has no mark, and so is in its event. Serves
 * one call.
 */
final class AttributeMasks {
  private final ServiceStore store;
  private final Caller caller;
  private final Map<WorkspaceId, Masker> maskers = new HashMap<>();

  AttributeMasks(ServiceStore store, Caller caller) {
    this.store = store;
    this.caller = caller;
  }

  /** The event's JSON, as it is unless there is something to hide. */
  String event(String json) {
    if (caller.has(Role.SECRETS)) {
      return json;
    }
    Event event = EventCodec.decode(json.getBytes(UTF_8)).orElse(null);
    if (event == null || !(event.detail() instanceof Detail.Resource resource)) {
      return json;
    }
    Event.Origin origin = event.origin();
    Detail.Resource shown = resource(new WorkspaceId(origin.stack(), origin.workspace()), resource);
    if (shown.equals(resource)) {
      return json;
    }
    return new String(
        EventCodec.encode(
            new Event(event.id(), event.type(), event.time(), event.subject(), origin, shown)),
        UTF_8);
  }

  Detail.Resource resource(WorkspaceId workspace, Detail.Resource resource) {
    if (caller.has(Role.SECRETS) || resource.attributes() == null) {
      return resource;
    }
    Masker masker = maskers.computeIfAbsent(workspace, this::maskerOf);
    Map<String, JsonNode> attributes = new LinkedHashMap<>(resource.attributes());
    attributes.replaceAll((name, value) -> mask(value, masker));
    return new Detail.Resource(
        resource.instanceId(),
        resource.type(),
        resource.id() == null ? null : masker.mask(resource.id()),
        resource.status(),
        attributes,
        resource.host(),
        resource.port(),
        resource.user(),
        resource.replaces(),
        resource.from());
  }

  private Masker maskerOf(WorkspaceId workspace) {
    return new Masker()
        .learn(SecretValues.ofOutputs(store.read(tables -> tables.states().outputs(workspace))));
  }

  private static JsonNode mask(JsonNode value, Masker masker) {
    if (value.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      value.forEachEntry((name, part) -> object.set(masker.mask(name), mask(part, masker)));
      return object;
    }
    if (value.isArray()) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      value.forEach(element -> array.add(mask(element, masker)));
      return array;
    }
    if (!value.isTextual() && !value.isNumber()) {
      return value;
    }
    String masked = masker.mask(value.asText());
    return masked.equals(value.asText()) ? value : TextNode.valueOf(masked);
  }
}
