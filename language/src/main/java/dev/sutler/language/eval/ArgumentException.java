package dev.sutler.language.eval;

import dev.sutler.language.value.ValueException;

/**
 * One argument of a call is at fault. The message does not quote the argument: the evaluator adds
 * it if it may be shown.
 */
public final class ArgumentException extends ValueException {
  private static final long serialVersionUID = 1L;

  private final int position;

  public ArgumentException(int position, String problem) {
    super(problem);
    this.position = position;
  }

  /** Counted from 0. */
  public int position() {
    return position;
  }
}
