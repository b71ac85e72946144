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
record FunctionParameter(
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

  static FunctionParameter of(String name, Type type) {
    return new FunctionParameter(name, type, Count.ONE, false, Reach.EVERYTHING, Reach.EVERYTHING);
  }

  static FunctionParameter string(String name) {
    return of(name, Type.STRING);
  }

  static FunctionParameter number(String name) {
    return of(name, Type.NUMBER);
  }

  static FunctionParameter any(String name) {
    return of(name, Type.DYNAMIC);
  }

  /** A collection whose parts are only moved about, and so may be unknown and keep their marks. */
  static FunctionParameter container(String name) {
    return any(name).knownTo(Reach.OUTERMOST).unmarkedTo(Reach.OUTERMOST);
  }

  /** Any value at all, exactly as it was given. */
  static FunctionParameter untouched(String name) {
    return any(name).orNull().knownTo(Reach.NOTHING).unmarkedTo(Reach.NOTHING);
  }

  FunctionParameter times(Count times) {
    return new FunctionParameter(name, type, times, nullable, unknowns, marks);
  }

  FunctionParameter orNull() {
    return new FunctionParameter(name, type, count, true, unknowns, marks);
  }

  FunctionParameter knownTo(Reach reach) {
    return new FunctionParameter(name, type, count, nullable, reach, marks);
  }

  FunctionParameter unmarkedTo(Reach reach) {
    return new FunctionParameter(name, type, count, nullable, unknowns, reach);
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

  /**
   * Only marks that the whole result is sure to have. One on a part of a container, or on a default
   * that may go unused, would make secrets of an unknown's other parts.
   */
  Set<Mark> marksWhilePending(Value argument) {
    return marks == Reach.NOTHING && unknowns != Reach.NOTHING
        ? argument.deepMarks()
        : marksToMove(argument);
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
