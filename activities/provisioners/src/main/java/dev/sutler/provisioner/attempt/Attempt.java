package dev.sutler.provisioner.attempt;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import java.time.Instant;

/**
 * One try at a step, as stored before it starts.
 *
 * @param id unique within the target; letters, digits and dashes
 * @param bootId the machine's boot id when the attempt was stored
 * @param startedAt when the step's timeout began to count
 */
public record Attempt(
    @JsonProperty("visit") ExecutionTarget target,
    String id,
    Step step,
    String bootId,
    Instant startedAt) {
  /** Whether the step restarts its host. */
  public boolean reboots() {
    return step.action() instanceof StepAction.RemoteExec remote && remote.reboot();
  }

  /** What the files of its command start with. An upload's command is its {@code unless}. */
  public String commandName() {
    return id + (step.action() instanceof StepAction.Upload ? ".unless" : "");
  }
}
