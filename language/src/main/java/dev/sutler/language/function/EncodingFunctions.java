package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.Builtin.onString;
import static dev.sutler.language.function.FunctionParameter.any;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.function.format.Base64Text;
import dev.sutler.language.function.format.Csv;
import dev.sutler.language.function.gzip.Gzip;
import dev.sutler.language.function.yaml.YamlReader;
import dev.sutler.language.function.yaml.YamlWriter;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

/** JSON, YAML, CSV, Base64 and URL encodings. */
final class EncodingFunctions {
  private EncodingFunctions() {}

  static List<Builtin> all() {
    return List.of(
        define("jsonencode", any("value").orNull())
            .returnsString(arguments -> JsonText.write(arguments.get(0)))
            .whilePending(arguments -> pendingJson(arguments.get(0))),
        decoder("jsondecode", JsonText::read)
            .whilePending(arguments -> Value.unknown(pendingJsonType(arguments))),
        define("yamlencode", any("value").orNull())
            .returnsString(arguments -> YamlWriter.write(arguments.get(0)))
            .pendingMayBeNull(),
        decoder("yamldecode", YamlReader::read),
        onString(
            "base64gzip", text -> toBase64(Gzip.compress(text.getBytes(StandardCharsets.UTF_8)))),
        decoder("csvdecode", Csv::decode),
        onString("base64encode", text -> toBase64(text.getBytes(StandardCharsets.UTF_8))),
        onString("base64decode", text -> decode(Base64Text.decode(text), StandardCharsets.UTF_8)),
        onString(
            "urlencode",
            text ->
                URLEncoder.encode(text, StandardCharsets.UTF_8)
                    .replace("*", "%2A")
                    .replace("%7E", "~")),
        define("textencodebase64", string("string"), string("encoding"))
            .returnsString(EncodingFunctions::encodeText),
        define("textdecodebase64", string("string"), string("encoding"))
            .returnsString(EncodingFunctions::decodeText));
  }

  private static Builtin decoder(String name, Function<String, Value> decode) {
    return define(name, string("string"))
        .returns(Type.DYNAMIC, arguments -> arguments.read(0, decode.compose(Value::asString)));
  }

  /** A value that cannot be null decides the first character. */
  /** The first character follows from the type, in HCL as in JSON. */
  static Value pendingJson(Value value) {
    Type type = value.type();
    String start =
        Types.isMapping(type)
            ? "{"
            : Types.isSequence(type) ? "[" : type.equals(Type.STRING) ? "\"" : "";
    return Value.unknown(
        Type.STRING, Refinements.NOT_NULL.withPrefix(value.refinements().notNull() ? start : ""));
  }

  /** The first character tells a primitive's type. */
  private static Type pendingJsonType(FunctionArguments arguments) {
    String start = arguments.get(0).refinements().prefix().strip();
    char first = start.isEmpty() ? '{' : start.charAt(0);
    if ("-.0123456789".indexOf(first) >= 0) {
      return Type.NUMBER;
    }
    arguments.require("{[n\"tf".indexOf(first) >= 0, 0, "the text does not start as JSON does");
    return first == '"' ? Type.STRING : first == 't' || first == 'f' ? Type.BOOL : Type.DYNAMIC;
  }

  static String toBase64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** Refuses bytes that are not text in the encoding. */
  static String decode(byte[] bytes, Charset encoding) {
    try {
      return encoding.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException failure) {
      throw new ValueException(
          "the bytes are not " + encoding.name() + " text; keep binary data in Base64", failure);
    }
  }

  private static String encodeText(FunctionArguments arguments) {
    Charset encoding = encoding(arguments);
    arguments.require(
        encoding.canEncode() && encoding.newEncoder().canEncode(arguments.string(0)),
        0,
        "the encoding lacks some of the string's characters");
    // Java leaves UTF-16's byte order mark out when no text follows it.
    return toBase64(
        arguments.string(0).isEmpty() && encoding.equals(StandardCharsets.UTF_16)
            ? "\ufeff".getBytes(StandardCharsets.UTF_16BE)
            : arguments.string(0).getBytes(encoding));
  }

  private static String decodeText(FunctionArguments arguments) {
    Charset encoding = encoding(arguments);
    return arguments.read(0, text -> decode(Base64Text.decode(text.asString()), encoding));
  }

  private static Charset encoding(FunctionArguments arguments) {
    try {
      return Charset.forName(arguments.string(1));
    } catch (IllegalArgumentException quotingTheName) {
      throw new ArgumentException(
          1, "no character encoding has this name; use one such as UTF-16LE");
    }
  }
}
