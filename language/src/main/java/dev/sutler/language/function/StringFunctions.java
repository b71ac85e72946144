package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.Builtin.onString;
import static dev.sutler.language.function.FunctionParameter.number;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.function.FunctionParameter.Reach;
import dev.sutler.language.function.format.Graphemes;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Functions that cut, join and recase strings. */
final class StringFunctions {
  private StringFunctions() {}

  static List<Builtin> all() {
    return List.of(
        onString("upper", text -> mapPoints(text, Character::toUpperCase)),
        onString("lower", text -> mapPoints(text, Character::toLowerCase)),
        onString("title", StringFunctions::title),
        onString("strrev", StringFunctions::reverse),
        onString("chomp", text -> Text.trimEnd(text, point -> point == '\n' || point == '\r')),
        onString("trimspace", text -> trim(text, Text::isSpace)),
        onPair("trim", "characters", (text, cut) -> trim(text, point -> cut.indexOf(point) >= 0)),
        onPair(
            "trimprefix",
            "prefix",
            (text, prefix) -> text.startsWith(prefix) ? text.substring(prefix.length()) : text),
        onPair(
            "trimsuffix",
            "suffix",
            (text, suffix) ->
                text.endsWith(suffix) ? text.substring(0, text.length() - suffix.length()) : text),
        define("startswith", string("string").knownTo(Reach.NOTHING), string("prefix"))
            .returns(Type.BOOL, StringFunctions::startsWith),
        test("endswith", "suffix", String::endsWith),
        test("strcontains", "substring", String::contains).pendingMayBeNull(),
        define("substr", string("string"), number("offset"), number("length"))
            .returnsString(StringFunctions::substring),
        define("indent", number("spaces"), string("string")).returnsString(StringFunctions::indent),
        define("split", string("separator"), string("string"))
            .returnsStrings(arguments -> split(arguments.string(1), arguments.string(0))),
        define(
                "join",
                string("separator"),
                FunctionParameter.of("lists", Type.list(Type.STRING)).times(Count.AT_LEAST_ONE))
            .returnsString(StringFunctions::join));
  }

  /** Replaces every occurrence; the empty string occurs around each code point. */
  static String replace(String text, String search, String replacement) {
    List<String> pieces = split(text, search);
    if (search.isEmpty()) {
      pieces = Stream.of(List.of(""), pieces, List.of("")).flatMap(List::stream).toList();
    }
    return join(replacement, pieces);
  }

  private static Builtin onPair(String name, String second, BinaryOperator<String> body) {
    return define(name, string("string"), FunctionParameter.string(second))
        .returnsString(arguments -> body.apply(arguments.string(0), arguments.string(1)));
  }

  private static Builtin test(String name, String second, BiPredicate<String, String> body) {
    return define(name, string("string"), FunctionParameter.string(second))
        .returns(
            Type.BOOL, arguments -> Value.of(body.test(arguments.string(0), arguments.string(1))));
  }

  /** The known start of an unknown string is often enough to answer. */
  private static Value startsWith(FunctionArguments arguments) {
    String start = arguments.get(0).refinements().prefix();
    String prefix = arguments.string(1);
    return arguments.get(0).isKnown()
            || start.getBytes(StandardCharsets.UTF_8).length
                >= prefix.getBytes(StandardCharsets.UTF_8).length
        ? Value.of(start.startsWith(prefix))
        : Value.unknown(Type.BOOL, Refinements.NOT_NULL);
  }

  private static String mapPoints(String text, IntUnaryOperator change) {
    int[] points = text.codePoints().map(change).toArray();
    return new String(points, 0, points.length);
  }

  private static String title(String text) {
    StringBuilder titled = new StringBuilder();
    boolean wordStart = true;
    for (int point : text.codePoints().toArray()) {
      titled.appendCodePoint(wordStart ? Character.toTitleCase(point) : point);
      wordStart =
          point < 0x80 ? !Character.isLetterOrDigit(point) && point != '_' : Text.isSpace(point);
    }
    return titled.toString();
  }

  private static String reverse(String text) {
    Graphemes characters = new Graphemes(text);
    StringBuilder reversed = new StringBuilder();
    for (int end = characters.count(); end > 0; end--) {
      reversed.append(characters.slice(end - 1, end));
    }
    return reversed.toString();
  }

  private static String trim(String text, IntPredicate unwanted) {
    return Text.trimEnd(Text.trimStart(text, unwanted), unwanted);
  }

  /** A negative offset counts from the end, and a negative length takes all that is left. */
  private static String substring(FunctionArguments arguments) {
    Graphemes characters = new Graphemes(arguments.string(0));
    int count = characters.count();
    long offset = arguments.read(1, Value::asLong);
    long length = arguments.read(2, Value::asLong);
    int from = (int) (offset < 0 ? Math.max(0, count + offset) : Math.min(count, offset));
    boolean rest = length < 0 || (length == 0 && offset < 0);
    return characters.slice(from, rest ? count : from + (int) Math.min(count - from, length));
  }

  private static String indent(FunctionArguments arguments) {
    int spaces = arguments.integer(0);
    arguments.require(spaces >= 0, 0, "the number of spaces cannot be negative");
    Limits.checkLength(spaces);
    return replace(arguments.string(1), "\n", "\n" + " ".repeat(spaces));
  }

  private static List<String> split(String text, String separator) {
    if (separator.isEmpty()) {
      Limits.checkElements(text.length());
      return text.codePoints().mapToObj(Character::toString).toList();
    }
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, start)) {
      pieces.add(text.substring(start, at));
      Limits.checkElements(pieces.size());
      start = at + separator.length();
    }
    pieces.add(text.substring(start));
    return pieces;
  }

  private static String join(FunctionArguments arguments) {
    return join(
        arguments.string(0),
        IntStream.range(1, arguments.size())
            .mapToObj(arguments::strings)
            .flatMap(List::stream)
            .toList());
  }

  private static String join(String separator, List<String> pieces) {
    Limits.checkLength(
        pieces.stream().mapToLong(String::length).sum()
            + (pieces.size() - 1L) * separator.length());
    return String.join(separator, pieces);
  }
}
