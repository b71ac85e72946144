package dev.sutler.terraform.apply;

import dev.sutler.base.step.Step;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;

/**
 * A step that is ready to run.
 *
 * @param digest to be recorded when the step ends
 * @param captureSensitive whether a secret other than the connection's credentials went into it
 */
public record EvaluatedStep(Step step, String digest, boolean captureSensitive) {

  /** The value under which to keep what the step has captured. */
  public Value captured(String output) {
    Value text = Value.of(output);
    return captureSensitive ? text.withMark(Mark.SENSITIVE) : text;
  }
}
