package dev.sutler.language.version;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A version, ordered as Semantic Versioning orders them: 1.2 and 1.2.0 rank the same.
 *
 * @param text as it was written
 * @param prerelease what follows the hyphen; empty for a release
 */
public record Version(String text, List<Long> numbers, String prerelease)
    implements Comparable<Version> {
  private static final Pattern SYNTAX =
      Pattern.compile("v?(\\d{1,18}(?:\\.\\d{1,18}){0,8})(?:-([\\w.-]++))?(?:\\+[\\w.-]++)?");

  public Version {
    numbers = List.copyOf(numbers);
  }

  /** Empty if the text is no version. */
  public static Optional<Version> parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    List<Long> numbers = Arrays.stream(parts.group(1).split("\\.", -1)).map(Long::valueOf).toList();
    return Optional.of(new Version(text, numbers, requireNonNullElse(parts.group(2), "")));
  }

  public boolean isPrerelease() {
    return !prerelease.isEmpty();
  }

  @Override
  public int compareTo(Version other) {
    int length = Math.max(numbers.size(), other.numbers.size());
    int order = Arrays.compare(first(length), other.first(length));
    if (order != 0) {
      return order;
    }
    if (!isPrerelease() || !other.isPrerelease()) {
      return Boolean.compare(other.isPrerelease(), isPrerelease());
    }
    return Arrays.compare(
        prerelease.split("\\.", -1), other.prerelease.split("\\.", -1), Version::compareLabels);
  }

  /** The leading numbers, with zeros for those left out. */
  long[] first(int count) {
    return Arrays.copyOf(numbers.stream().mapToLong(Long::longValue).toArray(), count);
  }

  private static int compareLabels(String left, String right) {
    boolean leftIsNumber = left.matches("\\d{1,18}");
    boolean rightIsNumber = right.matches("\\d{1,18}");
    if (leftIsNumber != rightIsNumber) {
      return leftIsNumber ? -1 : 1;
    }
    return leftIsNumber
        ? Long.compare(Long.parseLong(left), Long.parseLong(right))
        : left.compareTo(right);
  }

  @Override
  public String toString() {
    return text;
  }
}
