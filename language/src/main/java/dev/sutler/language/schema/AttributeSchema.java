package dev.sutler.language.schema;

import dev.sutler.language.value.Type;
import java.util.Optional;

/**
 * One attribute of a block's schema.
 *
 * @param writeOnly the provider is given the value, but no plan or state holds it
 * @param nested for a nested attribute type, the attributes inside, from which {@code type} follows
 */
public record AttributeSchema(
    Type type,
    Usage usage,
    boolean sensitive,
    boolean writeOnly,
    boolean deprecated,
    Optional<NestedSchema> nested) {
  /** Who gives the attribute its value. */
  public enum Usage {
    REQUIRED,
    OPTIONAL,
    /** The provider, unless the configuration does. */
    OPTIONAL_COMPUTED,
    /** The provider alone. */
    COMPUTED
  }

  public static AttributeSchema of(Type type, Usage usage) {
    return new AttributeSchema(type, usage, false, false, false, Optional.empty());
  }

  public static AttributeSchema of(NestedSchema nested, Usage usage) {
    return new AttributeSchema(nested.type(), usage, false, false, false, Optional.of(nested));
  }

  public static AttributeSchema required(Type type) {
    return of(type, Usage.REQUIRED);
  }

  public static AttributeSchema optional(Type type) {
    return of(type, Usage.OPTIONAL);
  }

  public static AttributeSchema computed(Type type) {
    return of(type, Usage.COMPUTED);
  }

  public AttributeSchema asSensitive() {
    return new AttributeSchema(type, usage, true, writeOnly, deprecated, nested);
  }

  /** Whether the provider may give the value. */
  public boolean isComputed() {
    return usage == Usage.COMPUTED || usage == Usage.OPTIONAL_COMPUTED;
  }

  /**
   * The type as a configuration may write it, leaving out nested attributes that are not required.
   */
  Type constraint() {
    return nested.map(NestedSchema::constraint).orElse(type);
  }
}
