package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.string;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sutler.language.eval.ArgumentException;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Regular expressions in RE2's syntax, which match in linear time. */
final class RegexFunctions {
  private static final Pattern GROUP_REFERENCE =
      Pattern.compile("\\$(?:\\$|\\{([\\pL\\p{Nd}_]+)\\}|([\\pL\\p{Nd}_]+))");

  private RegexFunctions() {}

  static List<Builtin> all() {
    return List.of(
        define("regex", string("pattern"), string("string"))
            .returnsTypeOf(RegexFunctions::matchType, RegexFunctions::first),
        define("regexall", string("pattern"), string("string"))
            .returnsTypeOf(arguments -> Type.list(matchType(arguments)), RegexFunctions::every),
        define("replace", string("string"), string("search"), string("replacement"))
            .returnsString(RegexFunctions::replace));
  }

  private static Type matchType(FunctionArguments arguments) {
    return arguments.get(0).isKnown()
        ? shape(capturing(arguments), group -> Value.of("")).type()
        : Type.DYNAMIC;
  }

  private static Value first(FunctionArguments arguments) {
    Pattern pattern = capturing(arguments);
    Matcher matcher = pattern.matcher(arguments.string(1));
    arguments.require(matcher.find(), 1, "the pattern matches no part of the string");
    return captured(pattern, matcher);
  }

  private static Value every(FunctionArguments arguments) {
    Pattern pattern = capturing(arguments);
    List<Value> matches = new ArrayList<>();
    forEachMatch(
        pattern,
        arguments.string(1),
        matcher -> {
          matches.add(captured(pattern, matcher));
          Limits.checkElements(matches.size());
        });
    return Value.list(shape(pattern, group -> Value.of("")).type(), matches);
  }

  /** A search between slashes is a pattern, and its replacement may refer to groups with $. */
  private static String replace(FunctionArguments arguments) {
    String text = arguments.string(0);
    String search = arguments.string(1);
    if (search.length() < 2 || !search.startsWith("/") || !search.endsWith("/")) {
      return StringFunctions.replace(text, search, arguments.string(2));
    }
    Pattern pattern = compile(search.substring(1, search.length() - 1), 1);
    return substitute(
        pattern,
        text,
        match ->
            substitute(
                GROUP_REFERENCE,
                arguments.string(2),
                reference -> referredTo(reference, pattern, match)));
  }

  private static String referredTo(Matcher reference, Pattern pattern, Matcher match) {
    String name = reference.group(1) != null ? reference.group(1) : reference.group(2);
    if (name == null) {
      return "$";
    }
    Integer group =
        name.matches("0|[1-9]\\d{0,7}") ? Integer.valueOf(name) : pattern.namedGroups().get(name);
    return group == null || group > pattern.groupCount()
        ? ""
        : Objects.requireNonNullElse(match.group(group), "");
  }

  private static String substitute(
      Pattern pattern, String text, Function<Matcher, String> replacement) {
    StringBuilder result = new StringBuilder();
    int end =
        forEachMatch(
            pattern,
            text,
            new Consumer<>() {
              private int copied;

              @Override
              public void accept(Matcher match) {
                result.append(text, copied, match.start()).append(replacement.apply(match));
                Limits.checkLength(result.length());
                copied = match.end();
              }
            });
    return result.append(text, end, text.length()).toString();
  }

  /** An empty match right after another match does not count. Returns where the last one ends. */
  private static int forEachMatch(Pattern pattern, String text, Consumer<Matcher> action) {
    Matcher matcher = pattern.matcher(text);
    int previousEnd = -1;
    int from = 0;
    while (from <= text.length() && matcher.find(from)) {
      int end = matcher.end();
      if (end != previousEnd) {
        action.accept(matcher);
      }
      previousEnd = end;
      from =
          end > matcher.start()
              ? end
              : end + (end < text.length() ? Character.charCount(text.codePointAt(end)) : 1);
    }
    return Math.max(0, previousEnd);
  }

  private static Value captured(Pattern pattern, Matcher matcher) {
    return shape(
        pattern,
        group ->
            matcher.group(group) == null
                ? Value.nullOf(Type.STRING)
                : Value.of(matcher.group(group)));
  }

  /**
   * A match is its text without groups, a tuple with unnamed ones and an object with named ones.
   */
  private static Value shape(Pattern pattern, IntFunction<Value> group) {
    if (pattern.groupCount() == 0) {
      return group.apply(0);
    }
    if (pattern.namedGroups().isEmpty()) {
      return Value.tuple(IntStream.rangeClosed(1, pattern.groupCount()).mapToObj(group).toList());
    }
    Map<String, Value> named = new HashMap<>();
    pattern.namedGroups().forEach((name, index) -> named.put(name, group.apply(index)));
    return Value.object(named);
  }

  private static Pattern capturing(FunctionArguments arguments) {
    Pattern pattern = compile(arguments.string(0), 0);
    int named = pattern.namedGroups().size();
    arguments.require(
        named == 0 || named == pattern.groupCount(),
        0,
        "either all of a pattern's groups have names or none has");
    return pattern;
  }

  private static Pattern compile(String pattern, int position) {
    RepeatCounts.check(pattern, position);
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException failure) {
      throw new ArgumentException(
          position, "the pattern is not a valid regular expression: " + failure.getDescription());
    }
  }
}
