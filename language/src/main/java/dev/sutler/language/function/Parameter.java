package dev.sutler.language.function;

import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Set;

/**
 * One parameter of a built-in function. Unless it says otherwise the function never sees a null, an
 * unknown or a mark in its argument.
 *
 * @param unknowns how much of the argument must be known for the function to be run
 * @param marks how many of the argument's marks are moved to the result
 */
record Parameter(
    String name, Type type, Count count, boolean nullable, Reach unknowns, Reach marks) {
  enum Count {
    ONE,
    OPTIONAL,
    ANY,
    AT_LEAST_ONE
  }

  /** How far into an argument the framework takes care of something. */
  enum Reach {
    NOTHING,
    OUTERMOST,
    EVERYTHING
  }

  static Parameter of(String name, Type type) {
    return new Parameter(name, type, Count.ONE, false, Reach.EVERYTHING, Reach.EVERYTHING);
  }

  static Parameter string(String name) {
    return of(name, Type.STRING);
  }

  static Parameter number(String name) {
    return of(name, Type.NUMBER);
  }

  static Parameter any(String name) {
    return of(name, Type.DYNAMIC);
  }

  /** A collection whose parts are only moved about, and so may be unknown and keep their marks. */
  static Parameter container(String name) {
    return any(name).knownTo(Reach.OUTERMOST).unmarkedTo(Reach.OUTERMOST);
  }

  /** Any value at all, exactly as it was given. */
  static Parameter untouched(String name) {
    return any(name).orNull().knownTo(Reach.NOTHING).unmarkedTo(Reach.NOTHING);
  }

  Parameter times(Count times) {
    return new Parameter(name, type, times, nullable, unknowns, marks);
  }

  Parameter orNull() {
    return new Parameter(name, type, count, true, unknowns, marks);
  }

  Parameter knownTo(Reach reach) {
    return new Parameter(name, type, count, nullable, reach, marks);
  }

  Parameter unmarkedTo(Reach reach) {
    return new Parameter(name, type, count, nullable, unknowns, reach);
  }

  boolean isRepeated() {
    return count == Count.ANY || count == Count.AT_LEAST_ONE;
  }

  boolean isRequired() {
    return count == Count.ONE || count == Count.AT_LEAST_ONE;
  }

  boolean mustWaitFor(Value argument) {
    return switch (unknowns) {
      case NOTHING -> false;
      case OUTERMOST -> !argument.isKnown();
      case EVERYTHING -> !argument.isWhollyKnown();
    };
  }

  Set<Mark> marksToMove(Value argument) {
    return switch (marks) {
      case NOTHING -> Set.of();
      case OUTERMOST -> argument.marks();
      case EVERYTHING -> argument.deepMarks();
    };
  }

  Value strip(Value argument) {
    return switch (marks) {
      case NOTHING -> argument;
      case OUTERMOST -> argument.unmarked();
      case EVERYTHING -> argument.deepUnmarked();
    };
  }

  @Override
  public String toString() {
    return count == Count.OPTIONAL ? "[" + name + "]" : isRepeated() ? name + "..." : name;
  }
}
