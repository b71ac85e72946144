package dev.sutler.activities.provider;

import dev.sutler.language.value.Type;

/** One attribute of a resource type. */
public record AttributeSchema(Type type, Presence presence, boolean sensitive) {

  /** Who gives the attribute its value. */
  public enum Presence {
    REQUIRED,
    OPTIONAL,
    /** The provider, unless the configuration does. */
    OPTIONAL_COMPUTED,
    COMPUTED
  }

  static AttributeSchema optional(Type type) {
    return new AttributeSchema(type, Presence.OPTIONAL, false);
  }

  static AttributeSchema computed(Type type) {
    return new AttributeSchema(type, Presence.COMPUTED, false);
  }
}
