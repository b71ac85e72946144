package dev.sutler.terraform.apply;

import dev.sutler.base.step.Step;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.StepInputs;
import org.jspecify.annotations.Nullable;

/**
 * A step that is ready to run.
 *
 * @param digest to be recorded when the step ends
 * @param captureSensitive whether a secret other than the connection's credentials went into it
 * @param inputs to be recorded too; null for a hook
 */
public record EvaluatedStep(
    Step step, String digest, boolean captureSensitive, @Nullable StepInputs inputs) {

  /** The value under which to keep what the step has captured. */
  public Value captured(String output) {
    Value text = Value.of(output);
    return captureSensitive ? text.withMark(Mark.SENSITIVE) : text;
  }
}
