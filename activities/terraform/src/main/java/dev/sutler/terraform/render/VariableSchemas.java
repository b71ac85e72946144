package dev.sutler.terraform.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableValues;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Describes a configuration's variables as JSON Schemas, from which a form can be drawn. */
public final class VariableSchemas {
  private static final String DIALECT = "https://json-schema.org/draft/2020-12/schema";

  private final Configuration configuration;
  private final Map<String, Value> defaults;

  /**
   * What the configuration's own variable files set counts as a default.
   *
   * @throws DiagnosticsException if one of those files is wrong
   */
  public VariableSchemas(Configuration configuration) {
    this.configuration = configuration;
    this.defaults = VariableValues.resolveOrUnknown(configuration, List.of()).values();
  }

  /** Of the values of the variables that are not secret. */
  public ObjectNode variables() {
    return objectOf(false, this::value).put("additionalProperties", false);
  }

  /** Of the names of the secrets from which the other variables are read. */
  public ObjectNode secrets() {
    return objectOf(true, variable -> typed("string"));
  }

  private ObjectNode objectOf(boolean secret, Function<VariableConfig, ObjectNode> schemaOf) {
    ObjectNode schema = JsonValues.NODES.objectNode().put("$schema", DIALECT).put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (VariableConfig variable : configuration.root().variables().values()) {
      if (variable.isSecret() == secret) {
        ObjectNode property = schemaOf.apply(variable);
        if (!variable.description().isEmpty()) {
          property.put("description", variable.description());
        }
        variable.deprecation().ifPresent(advice -> property.put("deprecated", true));
        properties.set(variable.name(), property);
        if (!defaultOf(variable).isKnown()) {
          required.add(variable.name());
        }
      }
    }
    return schema;
  }

  private Value defaultOf(VariableConfig variable) {
    return defaults.getOrDefault(variable.name(), Value.unknown());
  }

  /** Forms choose their field by a single {@code type}, so null is told of beside it. */
  private ObjectNode value(VariableConfig variable) {
    ObjectNode schema = of(variable.type()).put("nullable", variable.nullable());
    ValidationKeywords.addTo(schema, variable, configuration.root().locals());
    return withDefault(schema, defaultOf(variable));
  }

  private static ObjectNode of(TypeConstraint constraint) {
    Type type = constraint.type();
    List<TypeConstraint> elements = constraint.elements();
    if (type instanceof Type.ObjectOf object) {
      return object(constraint, object.optional());
    }
    if (type instanceof Type.MapOf) {
      return typed("object").set("additionalProperties", of(elements.get(0)));
    }
    if (type instanceof Type.CollectionOf) {
      ObjectNode schema = typed("array").set("items", of(elements.get(0)));
      return type instanceof Type.SetOf ? schema.put("uniqueItems", true) : schema;
    }
    if (type instanceof Type.TupleOf) {
      ObjectNode schema = typed("array");
      elements.forEach(element -> schema.withArrayProperty("prefixItems").add(of(element)));
      return schema.put("minItems", elements.size()).put("maxItems", elements.size());
    }
    if (type instanceof Type.Primitive) {
      return typed(type.equals(Type.BOOL) ? "boolean" : type.kind());
    }
    return JsonValues.NODES.objectNode();
  }

  private static ObjectNode object(TypeConstraint constraint, Set<String> optional) {
    ObjectNode schema = typed("object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    constraint
        .attributes()
        .forEach(
            (name, attribute) -> {
              Value fallback = constraint.defaults().getOrDefault(name, Value.ofNull());
              properties.set(name, withDefault(of(attribute), fallback));
              if (!optional.contains(name)) {
                required.add(name);
              }
            });
    return schema;
  }

  private static ObjectNode withDefault(ObjectNode schema, Value value) {
    return value.isPresent()
        ? schema.set("default", withoutUnset(JsonValues.known(value), schema))
        : schema;
  }

  /** An optional attribute that was left out has become null, which its own schema would refuse. */
  private static JsonNode withoutUnset(JsonNode value, JsonNode schema) {
    if (value instanceof ObjectNode object) {
      Set<String> optional = new HashSet<>();
      schema.path("properties").fieldNames().forEachRemaining(optional::add);
      schema.path("required").forEach(name -> optional.remove(name.asText()));
      object
          .properties()
          .removeIf(entry -> entry.getValue().isNull() && optional.contains(entry.getKey()));
      for (Map.Entry<String, JsonNode> entry : object.properties()) {
        JsonNode own = schema.path("properties").path(entry.getKey());
        withoutUnset(entry.getValue(), own.isObject() ? own : schema.path("additionalProperties"));
      }
    } else if (value.isArray()) {
      for (int index = 0; index < value.size(); index++) {
        JsonNode own = schema.path("prefixItems").path(index);
        withoutUnset(value.get(index), own.isObject() ? own : schema.path("items"));
      }
    }
    return value;
  }

  private static ObjectNode typed(String type) {
    return JsonValues.NODES.objectNode().put("type", type);
  }
}
