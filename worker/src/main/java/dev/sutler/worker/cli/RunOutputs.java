package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.state.State;
import dev.sutler.schemas.RunResult;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * The outputs that a run has left.
 *
 * @param masked those that hold a secret which the run knew and the state does not, such as a
 *     variable's
 */
record RunOutputs(State state, Set<String> masked) {
  /** Empty once a later run has ended, as the state's outputs are today's. */
  static Optional<RunOutputs> of(Control control, RunResult result) {
    State state = control.state(result.stack());
    Set<String> masked = new HashSet<>(result.outputs().keySet());
    masked.removeIf(name -> !String.valueOf(result.outputs().get(name)).contains(Masker.MASK));
    return control
        .current(result.stack())
        .filter(run -> run.id().equals(result.runId()) || run.end() == null)
        .map(run -> new RunOutputs(state, masked));
  }
}
