package dev.sutler.runtime.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.VariableInput;
import dev.sutler.runtime.document.SavedPlan;
import dev.sutler.terraform.render.PlanJson;
import dev.sutler.terraform.render.PlanRedaction;
import dev.sutler.terraform.render.PlanText;
import dev.sutler.terraform.render.ReviewSecrets;
import java.util.List;
import java.util.stream.Collectors;

/** A stored plan in the forms in which people and programs review it. */
public final class PlanViews {
  private final SavedPlan saved;
  private final Configuration configuration;
  private final List<VariableInput> inputs;

  public PlanViews(SavedPlan saved) {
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
    return new ReviewSecrets(saved.plan(), configuration, inputs);
  }
}
