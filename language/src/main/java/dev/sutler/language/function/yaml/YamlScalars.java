package dev.sutler.language.function.yaml;

import dev.sutler.language.function.format.Base64Text;
import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.events.ScalarEvent;

/** What a YAML scalar stands for. Terraform reads YAML 1.2's numbers and YAML 1.1's bools. */
final class YamlScalars {
  static final String STANDARD_TAGS = "tag:yaml.org,2002:";

  private static final Set<String> TAGS =
      Set.of("", "str", "binary", "null", "bool", "int", "float", "timestamp");
  private static final Pattern NULL = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern TRUE = Pattern.compile("[yY]|yes|Yes|YES|true|True|TRUE|on|On|ON");
  private static final Pattern FALSE =
      Pattern.compile("[nN]|no|No|NO|false|False|FALSE|off|Off|OFF");
  private static final Pattern INFINITY = Pattern.compile("[-+]?\\.(inf|Inf|INF)");
  private static final Pattern NOT_A_NUMBER = Pattern.compile("\\.(nan|NaN|NAN)");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.\\d++|\\d++(\\.\\d*+)?)([eE][-+]?\\d++)?");
  private static final Pattern PREFIXED = Pattern.compile("0o[0-7]++|0x\\p{XDigit}++");
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:([Tt]| +)(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:[.,]\\d+)?(Z|[-+]\\d\\d:\\d\\d)?)?");
  private static final DateTimeFormatter RFC_3339 =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssXXX", Locale.ROOT);

  private YamlScalars() {}

  /** Empty if the scalar has no value in the language, or does not fit its tag. */
  static Optional<Value> resolve(ScalarEvent scalar) {
    String text = scalar.getValue();
    String tag =
        Optional.ofNullable(scalar.getTag())
            .map(name -> name.replace(STANDARD_TAGS, ""))
            .orElse("");
    ScalarStyle style = scalar.getScalarStyle();
    if (!TAGS.contains(tag)) {
      return Optional.empty();
    }
    if (tag.equals("binary")) {
      Base64Text.decode(text);
      return Optional.of(Value.of(text));
    }
    if (text.isEmpty() && tag.isEmpty() && (scalar.isLiteral() || scalar.isFolded())) {
      return Optional.of(Value.nullOf(Type.STRING));
    }
    if (tag.equals("str")
        || style == ScalarStyle.SINGLE_QUOTED
        || style == ScalarStyle.DOUBLE_QUOTED
        || (tag.isEmpty() && style != ScalarStyle.PLAIN)) {
      return Optional.of(Value.of(text));
    }
    return bare(text, tag);
  }

  private static Optional<Value> bare(String text, String tag) {
    if (TRUE.matcher(text).matches() || FALSE.matcher(text).matches()) {
      return Optional.of(Value.of(TRUE.matcher(text).matches()));
    }
    if (INFINITY.matcher(text).matches()) {
      return Real.parse(text.startsWith("-") ? "-Inf" : "Inf").map(Value::of);
    }
    if (NOT_A_NUMBER.matcher(text).matches()) {
      return Optional.empty();
    }
    if (tag.equals("null") || NULL.matcher(text).matches()) {
      return Optional.of(Value.ofNull());
    }
    if (DECIMAL.matcher(text).matches()) {
      return Real.parse(text).map(Value::of);
    }
    if (PREFIXED.matcher(text).matches()) {
      return prefixed(text);
    }
    return timestamp(text)
        .or(() -> tag.isEmpty() ? Optional.of(text) : Optional.empty())
        .map(Value::of);
  }

  private static Optional<Value> prefixed(String text) {
    try {
      long bits = Long.parseUnsignedLong(text.substring(2), text.charAt(1) == 'x' ? 16 : 8);
      return Real.parse(Long.toUnsignedString(bits)).map(Value::of);
    } catch (NumberFormatException tooWide) {
      return Optional.empty();
    }
  }

  /** A time after a T needs a zone, and one after a space has none. */
  private static Optional<String> timestamp(String text) {
    Matcher parts = TIMESTAMP.matcher(text);
    if (!parts.matches() || "t".equalsIgnoreCase(parts.group(4)) == (parts.group(8) == null)) {
      return Optional.empty();
    }
    int[] field =
        IntStream.of(1, 2, 3, 5, 6, 7)
            .map(group -> parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group)))
            .toArray();
    try {
      ZoneOffset zone = parts.group(8) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(8));
      return Optional.of(
          RFC_3339.format(
              OffsetDateTime.of(
                  field[0], field[1], field[2], field[3], field[4], field[5], 0, zone)));
    } catch (DateTimeException noSuchTime) {
      return Optional.empty();
    }
  }
}
