package dev.sutler.terraform.rollout;

import dev.sutler.language.value.Real;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import dev.sutler.terraform.step.Durations;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the values of a rollout's settings mean. Each method takes a known value that is not null,
 * and throws {@link ValueException} with what is needed instead.
 */
final class RolloutValues {
  private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,6})?)%");
  private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
  private static final Pattern GROUP = Pattern.compile("[A-Za-z0-9_-]{1,64}");
  private static final BigDecimal ALL = BigDecimal.valueOf(100);

  private RolloutValues() {}

  static BatchSizes batch(Value value) {
    if (!Types.isIndexed(value.type())) {
      return new BatchSizes(List.of(size(value)));
    }
    if (value.size() == 0) {
      throw new ValueException("a list needs at least one size, as in [1, \"25%\"]");
    }
    return new BatchSizes(value.elements().stream().map(RolloutValues::size).toList());
  }

  static int maxFailures(Value value) {
    return wholeNumber(value)
        .orElseThrow(() -> new ValueException("a whole number is needed, 0 or more"));
  }

  static BatchPause pause(Value value) {
    String text = text(value);
    if (text.equals("approval")) {
      return new BatchPause.Approval();
    }
    try {
      long millis = Durations.parse(text).toMillis();
      return millis == 0 ? new BatchPause.None() : new BatchPause.Timed(millis);
    } catch (ValueException e) {
      throw new ValueException(e.getMessage() + ". To wait for a person, write \"approval\"");
    }
  }

  static String group(Value value) {
    String name = text(value);
    if (!GROUP.matcher(name).matches()) {
      throw new ValueException(
          "a name such as \"web\" is needed, of at most 64 letters, digits, dashes and underscores");
    }
    return name;
  }

  private static BatchSizes.Size size(Value value) {
    Matcher percentage = PERCENTAGE.matcher(text(value));
    if (percentage.matches()) {
      BigDecimal percent = new BigDecimal(percentage.group(1));
      if (percent.signum() == 0 || percent.compareTo(ALL) > 0) {
        throw new ValueException("a percentage must be above \"0%\" and at most \"100%\"");
      }
      return new BatchSizes.Percentage(percent);
    }
    return wholeNumber(value)
        .filter(members -> members > 0)
        .map(BatchSizes.Count::new)
        .orElseThrow(
            () ->
                new ValueException(
                    "a whole number of 1 or more is needed, a percentage such as \"25%\", or a list of those"));
  }

  /** Digits in a string count, since that is what -var gives a variable without a type. */
  private static Optional<Integer> wholeNumber(Value value) {
    Optional<Real> number =
        value.isPresent() && value.type().equals(Type.NUMBER)
            ? Optional.of(value.asReal())
            : Optional.of(text(value)).filter(DIGITS.asMatchPredicate()).flatMap(Real::parse);
    return number
        .filter(found -> found.isWhole() && found.signum() >= 0)
        .map(found -> (int) Math.min(found.toDouble(), Integer.MAX_VALUE));
  }

  /** Empty for anything but a string. */
  private static String text(Value value) {
    return value.isPresent() && value.type().equals(Type.STRING) ? value.asString() : "";
  }
}
