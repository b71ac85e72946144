package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.any;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.function.FunctionParameter.Reach;
import dev.sutler.language.function.format.FormatVerb;
import dev.sutler.language.value.Limits;
import dev.sutler.language.value.Refinements;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.List;

/** {@code format} and {@code formatlist}, with the verbs of {@link FormatVerb}. */
final class FormatFunctions {
  private FormatFunctions() {}

  static List<Builtin> all() {
    FunctionParameter values = any("values").orNull().times(Count.ANY);
    return List.of(
        define("format", string("format"), values.knownTo(Reach.NOTHING))
            .returns(Type.STRING, FormatFunctions::formatIfKnown),
        define("formatlist", string("format"), values.knownTo(Reach.NOTHING))
            .returns(Type.list(Type.STRING), FormatFunctions::formatList));
  }

  /** The text before the first verb is certain. */
  private static Value formatIfKnown(FunctionArguments arguments) {
    String format = arguments.string(0);
    return arguments.whollyKnown()
        ? Value.of(format(arguments))
        : Value.unknown(
            Type.STRING,
            Refinements.startingWith(format.substring(0, Math.max(0, format.indexOf('%')))));
  }

  private static String format(FunctionArguments arguments) {
    String format = arguments.string(0);
    StringBuilder text = new StringBuilder();
    int done = 0;
    int next = 1;
    int highest = 0;
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', done)) {
      text.append(format, done, at);
      if (format.startsWith("%%", at)) {
        text.append('%');
        done = at + 2;
        continue;
      }
      FormatVerb verb = FormatVerb.parse(format, at, next);
      arguments.require(
          verb.argument() < arguments.size(), 0, "the format has more verbs than there are values");
      text.append(arguments.read(verb.argument(), verb::apply));
      Limits.checkLength(text.length());
      highest = Math.max(highest, verb.argument());
      next = verb.argument() + 1;
      done = verb.end();
    }
    arguments.require(
        highest + 1 == arguments.size(), highest + 1, "the format has no verb for this value");
    return text.append(format, done, format.length()).toString();
  }

  /** Formats once for each position of the sequences among the values; the other values repeat. */
  private static Value formatList(FunctionArguments arguments) {
    int count = -1;
    boolean known = true;
    for (int i = 1; i < arguments.size(); i++) {
      Value value = arguments.get(i);
      if (isSpread(value)
          ? !value.isSizeKnown()
          : !value.isKnown() && Types.isDynamic(value.type())) {
        known = false;
      } else if (isSpread(value)) {
        arguments.require(
            count < 0 || count == value.size(), i, "all lists must have the same length");
        count = value.size();
      }
    }
    if (!known) {
      return Value.unknown(Type.list(Type.STRING), Refinements.NOT_NULL);
    }
    List<Value> lines = new ArrayList<>();
    long weight = 0;
    for (int i = 0; i < (count < 0 ? 1 : count); i++) {
      int position = i;
      FunctionArguments row =
          new FunctionArguments(
              arguments.all().stream()
                  .map(value -> isSpread(value) ? value.elements().get(position) : value)
                  .toList());
      Value line =
          row.whollyKnown()
              ? Value.of(format(row))
              : Value.unknown(Type.STRING, Refinements.NOT_NULL);
      weight += line.weight();
      Limits.checkWeight(weight);
      lines.add(line);
    }
    return Value.list(Type.STRING, lines);
  }

  private static boolean isSpread(Value value) {
    return Types.isSequence(value.type()) && !value.isNull();
  }
}
