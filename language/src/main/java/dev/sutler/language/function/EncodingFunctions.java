package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.Builtin.onString;
import static dev.sutler.language.function.Parameter.any;
import static dev.sutler.language.function.Parameter.string;

import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.ValueException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;

/** JSON, YAML, CSV, Base64 and URL encodings. */
final class EncodingFunctions {
  private EncodingFunctions() {}

  static List<Builtin> all() {
    return List.of(
        define("jsonencode", any("value").orNull())
            .returnsString(arguments -> JsonText.write(arguments.get(0))),
        define("jsondecode", string("string"))
            .returns(
                Type.DYNAMIC,
                arguments -> arguments.read(0, text -> JsonText.read(text.asString()))),
        define("yamlencode", any("value").orNull())
            .returnsString(arguments -> YamlWriter.write(arguments.get(0))),
        define("yamldecode", string("string"))
            .returns(
                Type.DYNAMIC,
                arguments -> arguments.read(0, text -> YamlReader.read(text.asString()))),
        onString(
            "base64gzip", text -> toBase64(Gzip.compress(text.getBytes(StandardCharsets.UTF_8)))),
        define("csvdecode", string("string"))
            .returns(
                Type.DYNAMIC, arguments -> arguments.read(0, text -> Csv.decode(text.asString()))),
        onString("base64encode", text -> toBase64(text.getBytes(StandardCharsets.UTF_8))),
        onString("base64decode", text -> decode(fromBase64(text), StandardCharsets.UTF_8)),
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

  /** Line breaks are skipped; padding is required. */
  static byte[] fromBase64(String text) {
    String joined = text.replace("\r", "").replace("\n", "");
    if (joined.length() % 4 != 0) {
      throw notBase64();
    }
    try {
      return Base64.getDecoder().decode(joined);
    } catch (IllegalArgumentException quotingTheText) {
      throw notBase64();
    }
  }

  private static ValueException notBase64() {
    return new ValueException("the string is not valid Base64");
  }

  private static String encodeText(Arguments arguments) {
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

  private static String decodeText(Arguments arguments) {
    Charset encoding = encoding(arguments);
    return arguments.read(0, text -> decode(fromBase64(text.asString()), encoding));
  }

  private static Charset encoding(Arguments arguments) {
    try {
      return Charset.forName(arguments.string(1));
    } catch (IllegalArgumentException quotingTheName) {
      throw new ArgumentException(
          1, "no character encoding has this name; use one such as UTF-16LE");
    }
  }
}
