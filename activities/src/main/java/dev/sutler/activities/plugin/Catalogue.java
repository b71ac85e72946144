package dev.sutler.activities.plugin;

import com.google.protobuf.ByteString;
import dev.sutler.activities.provider.FunctionSchema;
import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.activities.provider.ResourceSchema;
import dev.sutler.language.config.AttributeSchema;
import dev.sutler.language.config.AttributeSchema.Usage;
import dev.sutler.language.config.BlockSchema;
import dev.sutler.language.config.NestedSchema;
import dev.sutler.language.config.NestedSchema.Nesting;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a binary says of itself: its replies to the calls for schemas and identity schemas. */
final class Catalogue {
  private final int protocol;
  private final Message schemas;
  private final Message identities;
  private final ProviderSchema schema;

  Catalogue(int protocol, Message schemas, Message identities) {
    this.protocol = protocol;
    this.schemas = schemas;
    this.identities = identities;
    this.schema =
        new ProviderSchema(
            resource(schemas.message(1)).block(),
            new LazyMap<>(schemas.messages(2), this::resource),
            new LazyMap<>(identities.messages(1), Catalogue::identity),
            new LazyMap<>(schemas.messages(3), this::resource),
            new LazyMap<>(schemas.messages(8), this::resource),
            new LazyMap<>(schemas.messages(7), Catalogue::function));
  }

  /** The reverse of {@link #encoded()}. */
  static Catalogue parse(ByteString encoded) {
    Message kept = Message.parse(encoded);
    return new Catalogue((int) kept.number(1), kept.message(2), kept.message(3));
  }

  ByteString encoded() {
    return new Request()
        .number(1, protocol)
        .bytes(2, schemas.encoded())
        .bytes(3, identities.encoded())
        .encoded();
  }

  ProviderSchema schema() {
    return schema;
  }

  /** A null {@code provider_meta}, for a provider that has a schema for one and so expects it. */
  @Nullable Request providerMeta() {
    return schemas.has(5) ? WireValues.write(Value.ofNull(), Type.DYNAMIC) : null;
  }

  boolean plansDeletes() {
    return schemas.message(6).flag(1);
  }

  /** If not, a process works only after it has been asked for its schemas. */
  boolean worksUnasked() {
    return schemas.message(6).flag(2);
  }

  boolean movesState() {
    return schemas.message(6).flag(3);
  }

  private ResourceSchema resource(Message resource) {
    return new ResourceSchema(resource.number(1), block(resource.message(2)));
  }

  private BlockSchema block(Message block) {
    Map<String, NestedSchema> blocks = new HashMap<>();
    for (Message inner : block.messages(3)) {
      blocks.put(
          inner.text(1),
          new NestedSchema(
              nesting(inner.number(3)),
              block(inner.message(2)),
              (int) inner.number(4),
              (int) Math.min(inner.number(5), Integer.MAX_VALUE)));
    }
    return new BlockSchema(attributes(block.messages(2)), blocks);
  }

  private Map<String, AttributeSchema> attributes(List<Message> attributes) {
    Map<String, AttributeSchema> byName = new HashMap<>();
    attributes.forEach(attribute -> byName.put(attribute.text(1), attribute(attribute)));
    return byName;
  }

  /** Field 10 is the nested type in protocol 6, and the write-only flag in protocol 5. */
  private AttributeSchema attribute(Message attribute) {
    Optional<NestedSchema> nested = Optional.empty();
    if (protocol == 6 && attribute.has(10)) {
      Message object = attribute.message(10);
      BlockSchema inner = BlockSchema.of(attributes(object.messages(1)));
      nested = Optional.of(NestedSchema.of(nesting(object.number(3)), inner));
    }
    return new AttributeSchema(
        nested.map(NestedSchema::type).orElseGet(() -> WireValues.type(attribute.bytes(2))),
        usage(attribute),
        attribute.flag(7),
        attribute.flag(protocol == 6 ? 11 : 10),
        attribute.flag(9),
        nested);
  }

  private static Usage usage(Message attribute) {
    if (attribute.flag(4)) {
      return Usage.REQUIRED;
    }
    if (attribute.flag(6)) {
      return attribute.flag(5) ? Usage.OPTIONAL_COMPUTED : Usage.COMPUTED;
    }
    return Usage.OPTIONAL;
  }

  private static Nesting nesting(long mode) {
    return switch ((int) mode) {
      case 1 -> Nesting.SINGLE;
      case 2 -> Nesting.LIST;
      case 3 -> Nesting.SET;
      case 4 -> Nesting.MAP;
      case 5 -> Nesting.GROUP;
      default ->
          throw DiagnosticsException.error(
              "provider-schema",
              "The provider's schema cannot be used",
              "It nests blocks in mode %d, which is not supported.".formatted(mode),
              null);
    };
  }

  private static ResourceSchema identity(Message identity) {
    Map<String, AttributeSchema> attributes = new HashMap<>();
    for (Message attribute : identity.messages(2)) {
      Usage usage = attribute.flag(3) ? Usage.REQUIRED : Usage.OPTIONAL;
      attributes.put(
          attribute.text(1), AttributeSchema.of(WireValues.type(attribute.bytes(2)), usage));
    }
    return new ResourceSchema(identity.number(1), BlockSchema.of(attributes));
  }

  private static FunctionSchema function(Message function) {
    return new FunctionSchema(
        function.messages(1).stream().map(Catalogue::parameter).toList(),
        function.messages(2).stream().map(Catalogue::parameter).findFirst(),
        WireValues.type(function.message(3).bytes(1)));
  }

  private static FunctionSchema.Parameter parameter(Message parameter) {
    return new FunctionSchema.Parameter(
        parameter.text(1),
        WireValues.type(parameter.bytes(2)),
        parameter.flag(3),
        parameter.flag(4));
  }
}
