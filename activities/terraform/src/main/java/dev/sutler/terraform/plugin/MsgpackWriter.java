package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.TypeJson;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

/** Writes values as providers read them: the schema gives the types, except where it is dynamic. */
record MsgpackWriter(MessageBufferPacker out) {

  /** Throws {@code ValueException} if the value does not have the schema's shape. */
  static ByteString write(Value value, Type schema) {
    try (MessageBufferPacker out = MessagePack.newDefaultBufferPacker()) {
      new MsgpackWriter(out).value(value, schema);
      return UnsafeByteOperations.unsafeWrap(out.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void value(Value value, Type schema) throws IOException {
    if (Types.isDynamic(schema) && !Types.isDynamic(value.type())) {
      byte[] type = TypeJson.write(value.type()).toString().getBytes(StandardCharsets.UTF_8);
      out.packArrayHeader(2).packBinaryHeader(type.length).writePayload(type);
      value(value, value.type());
    } else if (!value.isKnown()) {
      unknown(value.refinements(), schema);
    } else if (value.isNull()) {
      out.packNil();
    } else if (schema instanceof Type.Primitive primitive) {
      switch (primitive) {
        case STRING -> out.packString(value.asString());
        case BOOL -> out.packBoolean(value.asBool());
        case NUMBER -> number(value.asReal());
      }
    } else if (schema instanceof Type.ObjectOf object) {
      out.packMapHeader(object.attributes().size());
      for (Map.Entry<String, Type> attribute : object.attributes().entrySet()) {
        out.packString(attribute.getKey());
        value(value.attribute(attribute.getKey()).orElse(Value.ofNull()), attribute.getValue());
      }
    } else if (schema instanceof Type.MapOf map) {
      out.packMapHeader(value.size());
      for (Map.Entry<String, Value> entry : value.attributes().entrySet()) {
        out.packString(entry.getKey());
        value(entry.getValue(), map.element());
      }
    } else {
      out.packArrayHeader(value.size());
      for (int i = 0; i < value.size(); i++) {
        value(value.elements().get(i), MsgpackReader.elementType(schema, i));
      }
    }
  }

  /** A number goes as text unless an integer or a double holds it exactly. */
  private void number(Real number) throws IOException {
    double near = number.toDouble();
    if (number.isInfinite()) {
      out.packDouble(near);
    } else if (number.isWhole() && number.toBigInteger().bitLength() < Long.SIZE) {
      out.packLong(number.toBigInteger().longValue());
    } else if (!number.isWhole()
        && Double.isFinite(near)
        && new BigDecimal(near).compareTo(number.exact()) == 0) {
      out.packDouble(near);
    } else {
      // The shortest digits of a whole number of low precision would read back as another number.
      out.packString(number.isWhole() ? number.toBigInteger().toString() : number.toString());
    }
  }

  private void unknown(Refinements known, Type schema) throws IOException {
    try (MessageBufferPacker entries = MessagePack.newDefaultBufferPacker()) {
      int count = new MsgpackWriter(entries).refinements(known, schema);
      byte[] bytes = entries.toByteArray();
      if (count == 0 || bytes.length >= UnknownExtension.MOST_BYTES) {
        out.packExtensionTypeHeader(UnknownExtension.PLAIN_EXTENSION, 1).writePayload(new byte[1]);
      } else {
        // The header of so small a map is one byte.
        out.packExtensionTypeHeader(UnknownExtension.REFINED_EXTENSION, 1 + bytes.length);
        out.packMapHeader(count).writePayload(bytes);
      }
    }
  }

  /** Writes the entries that suit the type, and counts them. */
  private int refinements(Refinements known, Type schema) throws IOException {
    int count = 0;
    if (known.notNull()) {
      out.packInt(UnknownExtension.IS_NULL).packBoolean(false);
      count++;
    }
    if (schema.equals(Type.STRING) && !known.prefix().isEmpty()) {
      out.packInt(UnknownExtension.PREFIX).packString(known.prefix());
      count++;
    }
    if (schema.equals(Type.NUMBER)) {
      count += bound(UnknownExtension.LOWER_BOUND, known.range().min());
      count += bound(UnknownExtension.UPPER_BOUND, known.range().max());
    }
    if (schema instanceof Type.CollectionOf && known.minLength() > 0) {
      out.packInt(UnknownExtension.MIN_LENGTH).packInt(known.minLength());
      count++;
    }
    if (schema instanceof Type.CollectionOf && known.maxLength() < Integer.MAX_VALUE) {
      out.packInt(UnknownExtension.MAX_LENGTH).packInt(known.maxLength());
      count++;
    }
    return count;
  }

  private int bound(int key, Real limit) throws IOException {
    if (limit.isInfinite()) {
      return 0;
    }
    out.packInt(key).packArrayHeader(2);
    number(limit);
    out.packBoolean(true);
    return 1;
  }
}
