package dev.sutler.runtime.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableInput;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.runtime.table.OutputMasks;
import dev.sutler.terraform.render.PlanJson;
import dev.sutler.terraform.render.PlanRedaction;
import dev.sutler.terraform.render.PlanText;
import dev.sutler.terraform.render.ReviewSecrets;
import dev.sutler.terraform.state.OutputValue;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stored plan in the forms in which people and programs review it. */
public final class PlanViews {
  private final SavedPlan saved;
  private final OutputMasks masks;
  private final Configuration configuration;
  private final List<VariableInput> inputs;

  /** The masks are those of the plan's workspace. */
  public PlanViews(SavedPlan saved, OutputMasks masks) {
    this.masks = masks;
    this.saved = saved;
    this.configuration = Configuration.load(saved.basis().configuration());
    // Secrets are not stored, and a value that one of them overrode need not fit its variable.
    String unset =
        saved.basis().secrets().keySet().stream()
            .map(name -> name + " = null\n")
            .collect(Collectors.joining());
    this.inputs = saved.basis().plus(List.of(new VariableInput.File("secrets", unset))).variables();
  }

  /** Terraform's JSON, with sensitive values in the clear. */
  public ObjectNode json() {
    ObjectNode json = PlanJson.render(saved.plan(), configuration, inputs, saved.madeAt());
    if (json.get("variables") instanceof ObjectNode variables) {
      variables.remove(saved.basis().secrets().keySet());
    }
    return json;
  }

  public ObjectNode maskedJson() {
    ObjectNode json = json();
    PlanRedaction.apply(json, secrets());
    return json;
  }

  public String maskedText() {
    return secrets().mask(PlanText.render(saved.plan(), saved.workspaceId(), /* colour= */ false));
  }

  private ReviewSecrets secrets() {
    List<OutputValue> outputs =
        Stream.concat(
                saved.plan().prior().outputs().values().stream(),
                saved.plan().outputChanges().stream()
                    .flatMap(change -> Stream.of(change.before(), change.after()))
                    .filter(Objects::nonNull))
            .toList();
    return new ReviewSecrets(saved.plan(), configuration, inputs).plus(masks.hiddenIn(outputs));
  }
}
