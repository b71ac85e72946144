package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.ValueException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Digests of strings and of files, and UUIDs. */
final class HashFunctions {
  private static final Map<String, String> NAMESPACES =
      Map.of(
          "dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
          "url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8",
          "oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8",
          "x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8");
  private static final Pattern UUID_TEXT =
      Pattern.compile(
          "(?i)(?:urn:uuid:|\\{)?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{32})}?");

  private HashFunctions() {}

  static List<Builtin> all(FunctionContext context) {
    FileAccess files = new FileAccess(context);
    Function<byte[], String> hex = HexFormat.of()::formatHex;
    return Stream.of(
            digests("md5", "MD5", hex, files),
            digests("sha1", "SHA-1", hex, files),
            digests("sha256", "SHA-256", hex, files),
            digests("sha512", "SHA-512", hex, files),
            digests("base64sha256", "SHA-256", EncodingFunctions::toBase64, files),
            digests("base64sha512", "SHA-512", EncodingFunctions::toBase64, files),
            List.of(
                define("uuid")
                    .returns(
                        Type.STRING,
                        arguments -> context.whenApplying(() -> UUID.randomUUID().toString())),
                define("uuidv5", string("namespace"), string("name"))
                    .returnsString(HashFunctions::nameBasedUuid)))
        .flatMap(List::stream)
        .toList();
  }

  /** A digest of a string, and its twin for a file, which is streamed whatever its size. */
  private static List<Builtin> digests(
      String name, String algorithm, Function<byte[], String> encoding, FileAccess files) {
    return List.of(
        Builtin.onString(
            name,
            text ->
                encoding.apply(digest(algorithm).digest(text.getBytes(StandardCharsets.UTF_8)))),
        Builtin.onString(
            "file" + name,
            path ->
                files.read(
                    path,
                    in -> {
                      MessageDigest digest = digest(algorithm);
                      new DigestInputStream(in, digest).transferTo(OutputStream.nullOutputStream());
                      return encoding.apply(digest.digest());
                    })));
  }

  private static String nameBasedUuid(FunctionArguments arguments) {
    Matcher namespace =
        UUID_TEXT.matcher(NAMESPACES.getOrDefault(arguments.string(0), arguments.string(0)));
    arguments.require(
        namespace.matches(), 0, "the namespace must be dns, url, oid, x500 or a UUID");
    MessageDigest sha1 = digest("SHA-1");
    sha1.update(HexFormat.of().parseHex(namespace.group(1).replace("-", "")));
    ByteBuffer hash =
        ByteBuffer.wrap(sha1.digest(arguments.string(1).getBytes(StandardCharsets.UTF_8)));
    long withVersion = (hash.getLong() & ~0xf000L) | 0x5000L;
    long withVariant = (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE;
    return new UUID(withVersion, withVariant).toString();
  }

  private static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException failure) {
      throw new ValueException("this Java runtime does not offer " + algorithm, failure);
    }
  }
}
