package dev.sutler.activities.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;

/**
 * A protocol buffer, read by field number. An absent field has its type's zero value. Inner
 * messages are parsed when asked for and share the outer one's bytes, so a large schema is cheap.
 * Bytes that are no message give an {@link UncheckedIOException}.
 */
final class Message {
  static final Message EMPTY = parse(ByteString.EMPTY);

  private final ByteString encoded;
  private final UnknownFieldSet fields;

  private Message(ByteString encoded, UnknownFieldSet fields) {
    this.encoded = encoded;
    this.fields = fields;
  }

  static Message parse(ByteString encoded) {
    CodedInputStream in = encoded.newCodedInput();
    in.enableAliasing(true);
    try {
      return new Message(encoded, UnknownFieldSet.parseFrom(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  ByteString encoded() {
    return encoded;
  }

  boolean has(int field) {
    return fields.hasField(field);
  }

  long number(int field) {
    return last(fields.getField(field).getVarintList(), 0L);
  }

  boolean flag(int field) {
    return number(field) != 0;
  }

  ByteString bytes(int field) {
    return last(fields.getField(field).getLengthDelimitedList(), ByteString.EMPTY);
  }

  String text(int field) {
    return bytes(field).toStringUtf8();
  }

  String base64(int field) {
    return Base64.getEncoder().encodeToString(bytes(field).toByteArray());
  }

  Message message(int field) {
    return parse(bytes(field));
  }

  List<Message> messages(int field) {
    return fields.getField(field).getLengthDelimitedList().stream().map(Message::parse).toList();
  }

  private static <T> T last(List<T> values, T absent) {
    return values.isEmpty() ? absent : values.get(values.size() - 1);
  }
}
