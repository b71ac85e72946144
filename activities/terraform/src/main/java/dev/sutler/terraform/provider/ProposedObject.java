package dev.sutler.terraform.provider;

import dev.sutler.language.schema.AttributeSchema;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.schema.NestedSchema;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Merges a configuration with the object that exists, as the starting point of a plan. */
final class ProposedObject {
  private ProposedObject() {}

  /** Computed attributes that the configuration leaves out are as in {@code prior}. */
  static Value of(BlockSchema block, Value prior, Value configuration) {
    if (prior.isNull() || !configuration.isPresent()) {
      return configuration;
    }
    return configuration.mapParts(
        (step, given) -> {
          String name = NestedObjects.nameOf(step);
          Value before = NestedObjects.part(prior, step);
          AttributeSchema attribute = block.attributes().get(name);
          if (attribute != null && attribute.isComputed() && given.isNull()) {
            if (!prior.isKnown()) {
              return Value.unknown(attribute.type());
            }
            return before.isNull() || wasConfigured(attribute, before) ? given : before;
          }
          return NestedObjects.under(block, name)
              .map(nested -> nested(nested, before, given))
              .orElse(given);
        });
  }

  private static Value nested(NestedSchema nested, Value prior, Value given) {
    if (NestedObjects.isSingle(nested)) {
      return of(nested.block(), prior, given);
    }
    if (nested.nesting() != NestedSchema.Nesting.SET || !prior.isPresent()) {
      return given.mapParts(
          (step, element) -> of(nested.block(), NestedObjects.part(prior, step), element));
    }
    // The elements of a set have no names. Each is paired with one that it could have led to.
    List<Value> unpaired = new ArrayList<>(prior.elements());
    return given.mapParts(
        (step, element) -> {
          for (int i = 0; i < unpaired.size(); i++) {
            if (couldLeadTo(nested.block(), element, unpaired.get(i))) {
              return of(nested.block(), unpaired.remove(i), element);
            }
          }
          return element;
        });
  }

  /** Whether the two differ only where the configuration leaves a value to the provider. */
  private static boolean couldLeadTo(BlockSchema block, Value given, Value prior) {
    if (!given.isPresent() || !prior.isPresent()) {
      return ObjectChecks.same(given, prior);
    }
    return given.attributes().entrySet().stream()
        .allMatch(
            entry -> {
              Value before = NestedObjects.part(prior, entry.getKey());
              Value part = entry.getValue();
              AttributeSchema attribute = block.attributes().get(entry.getKey());
              return ObjectChecks.same(part, before)
                  || (attribute != null && attribute.isComputed() && part.isNull())
                  || NestedObjects.under(block, entry.getKey())
                      .filter(nested -> couldLeadTo(nested, part, before))
                      .isPresent();
            });
  }

  private static boolean couldLeadTo(NestedSchema nested, Value given, Value prior) {
    if (NestedObjects.isSingle(nested)) {
      return couldLeadTo(nested.block(), given, prior);
    }
    return nested.nesting() != NestedSchema.Nesting.SET
        && given.isPresent()
        && prior.isPresent()
        && given.size() == prior.size()
        && NestedObjects.parts(given).entrySet().stream()
            .allMatch(
                part ->
                    couldLeadTo(
                        nested.block(), part.getValue(), NestedObjects.part(prior, part.getKey())));
  }

  /** Whether an optional nested attribute holds something that only a configuration can give. */
  private static boolean wasConfigured(AttributeSchema attribute, Value value) {
    if (attribute.usage() == AttributeSchema.Usage.COMPUTED) {
      return false;
    }
    return attribute.nested().filter(nested -> holdsConfigured(nested, value)).isPresent();
  }

  private static boolean holdsConfigured(NestedSchema nested, Value value) {
    if (!value.isPresent()) {
      return false;
    }
    for (Value object : NestedObjects.isSingle(nested) ? List.of(value) : value.parts()) {
      for (Map.Entry<String, AttributeSchema> inner : nested.block().attributes().entrySet()) {
        Value part = NestedObjects.part(object, inner.getKey());
        if (!part.isNull()
            && (!inner.getValue().isComputed() || wasConfigured(inner.getValue(), part))) {
          return true;
        }
      }
    }
    return false;
  }
}
