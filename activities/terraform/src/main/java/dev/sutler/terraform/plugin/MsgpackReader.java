package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import dev.sutler.language.value.Conversion;
import dev.sutler.language.value.NumberRange;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.value.ValueType;

/** The reverse of {@link MsgpackWriter}. */
record MsgpackReader(MessageUnpacker in) {

  /** Throws {@link ValueException} if the bytes are no value of the schema's shape. */
  static Value read(ByteString bytes, Type schema) {
    try (MessageUnpacker in = MessagePack.newDefaultUnpacker(bytes.toByteArray())) {
      return new MsgpackReader(in).value(Types.withoutOptional(schema));
    } catch (IOException | MessagePackException e) {
      throw new ValueException("the data does not have the form that the schema gives", e);
    }
  }

  static Type elementType(Type sequence, int index) {
    if (sequence instanceof Type.CollectionOf collection) {
      return collection.element();
    }
    if (sequence instanceof Type.TupleOf tuple && index < tuple.elements().size()) {
      return tuple.elements().get(index);
    }
    throw new ValueException("there are more elements than the schema has");
  }

  private Value value(Type schema) throws IOException {
    if (in.tryUnpackNil()) {
      return Value.nullOf(schema);
    }
    if (in.getNextFormat().getValueType() == ValueType.EXTENSION) {
      return unknown(schema);
    }
    if (Types.isDynamic(schema)) {
      in.unpackArrayHeader();
      Type type = WireValues.type(ByteString.copyFrom(in.readPayload(in.unpackBinaryHeader())));
      return value(Types.withoutOptional(type));
    }
    if (schema instanceof Type.Primitive primitive) {
      return switch (primitive) {
        case STRING -> Value.of(in.unpackString());
        case BOOL -> Value.of(in.unpackBoolean());
        case NUMBER -> Value.of(number());
      };
    }
    if (schema instanceof Type.ObjectOf object) {
      return object(object);
    }
    return schema instanceof Type.MapOf map ? map(map) : sequence(schema);
  }

  private Value object(Type.ObjectOf schema) throws IOException {
    Map<String, Value> attributes = new HashMap<>();
    for (int left = in.unpackMapHeader(); left > 0; left--) {
      String name = in.unpackString();
      Type type = schema.attributes().get(name);
      if (type == null) {
        throw new ValueException("the schema has no attribute " + Text.quote(name));
      }
      attributes.put(name, value(type));
    }
    schema.attributes().forEach((name, type) -> attributes.putIfAbsent(name, Value.nullOf(type)));
    return Value.object(attributes);
  }

  private Value map(Type.MapOf schema) throws IOException {
    Map<String, Value> entries = new HashMap<>();
    for (int left = in.unpackMapHeader(); left > 0; left--) {
      entries.put(in.unpackString(), value(schema.element()));
    }
    return Types.hasDynamic(schema)
        ? Conversion.convert(Value.object(entries), schema)
        : Value.map(schema.element(), entries);
  }

  private Value sequence(Type schema) throws IOException {
    List<Value> elements = new ArrayList<>();
    for (int left = in.unpackArrayHeader(); left > 0; left--) {
      elements.add(value(elementType(schema, elements.size())));
    }
    if (!(schema instanceof Type.CollectionOf collection) || Types.hasDynamic(schema)) {
      return Conversion.convert(Value.tuple(elements), schema);
    }
    return schema instanceof Type.SetOf
        ? Value.set(collection.element(), elements)
        : Value.list(collection.element(), elements);
  }

  private Real number() throws IOException {
    return switch (in.getNextFormat().getValueType()) {
      case INTEGER -> Real.of(in.unpackBigInteger());
      case FLOAT -> Real.ofDouble(in.unpackDouble());
      default ->
          Real.parse(in.unpackString()).orElseThrow(() -> new ValueException("a number is needed"));
    };
  }

  private Value unknown(Type schema) throws IOException {
    ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
    byte[] payload = in.readPayload(header.getLength());
    if (header.getType() != UnknownExtension.REFINED_EXTENSION) {
      return Value.unknown(schema);
    }
    try (MessageUnpacker entries = MessagePack.newDefaultUnpacker(payload)) {
      return new MsgpackReader(entries).refined(schema);
    }
  }

  private Value refined(Type schema) throws IOException {
    boolean notNull = false;
    String prefix = "";
    int minLength = 0;
    int maxLength = Integer.MAX_VALUE;
    Real min = NumberRange.ANY.min();
    Real max = NumberRange.ANY.max();
    for (int left = in.unpackMapHeader(); left > 0; left--) {
      switch (in.unpackInt()) {
        case UnknownExtension.IS_NULL -> {
          if (in.unpackBoolean()) {
            return Value.nullOf(schema);
          }
          notNull = true;
        }
        case UnknownExtension.PREFIX -> prefix = in.unpackString();
        case UnknownExtension.LOWER_BOUND -> min = bound();
        case UnknownExtension.UPPER_BOUND -> max = bound();
        case UnknownExtension.MIN_LENGTH -> minLength = length();
        case UnknownExtension.MAX_LENGTH -> maxLength = length();
        default -> in.skipValue();
      }
    }
    return Value.unknown(
        schema, new Refinements(notNull, prefix, minLength, maxLength, new NumberRange(min, max)));
  }

  /** An exclusive bound is taken for an inclusive one, which says less and is still true. */
  private Real bound() throws IOException {
    in.unpackArrayHeader();
    Real limit = number();
    in.skipValue();
    return limit;
  }

  private int length() throws IOException {
    return (int) Math.min(in.unpackLong(), Integer.MAX_VALUE);
  }
}
