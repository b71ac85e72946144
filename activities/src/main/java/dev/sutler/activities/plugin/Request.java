package dev.sutler.activities.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.sutler.language.value.ValueException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A protocol buffer, written by field number. Writing a field again repeats it. */
final class Request {
  private final UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();

  Request number(int field, long number) {
    fields.mergeField(field, UnknownFieldSet.Field.newBuilder().addVarint(number).build());
    return this;
  }

  Request bytes(int field, ByteString bytes) {
    fields.mergeLengthDelimitedField(field, bytes);
    return this;
  }

  Request text(int field, String text) {
    return bytes(field, ByteString.copyFromUtf8(text));
  }

  /** Writes the bytes that the text stands for, unless there are none. */
  Request base64(int field, String text) {
    try {
      return text.isEmpty()
          ? this
          : bytes(field, ByteString.copyFrom(Base64.getDecoder().decode(text)));
    } catch (IllegalArgumentException e) {
      throw new ValueException("the private data is not Base64", e);
    }
  }

  /** Writes the message, unless it is null. */
  Request message(int field, @Nullable Request message) {
    return message == null ? this : bytes(field, message.encoded());
  }

  ByteString encoded() {
    return fields.build().toByteString();
  }
}
