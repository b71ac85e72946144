package dev.sutler.terraform.step;

import dev.sutler.base.step.StepAction;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.step.StepParameter.Role;
import java.util.List;
import java.util.Map;

/** Runs a command on the worker. */
final class LocalExecProvisioner implements ProvisionerType {

  static final StepParameter<String> COMMAND = StepParameter.nonEmptyText("command").as(Role.LABEL);
  static final StepParameter<List<String>> INTERPRETER =
      StepParameter.of(
          "interpreter",
          Type.list(Type.STRING),
          list -> list.elements().stream().filter(Value::isPresent).map(Value::asString).toList());
  static final StepParameter<String> WORKING_DIR = StepParameter.text("working_dir");
  static final StepParameter<Boolean> QUIET = StepParameter.flag("quiet");
  static final StepParameter<Map<String, String>> ENVIRONMENT =
      StepParameter.environment(
          name -> !name.isEmpty() && !name.contains("=") && !name.contains("\0"),
          "a name cannot be empty or hold \"=\"");

  @Override
  public String name() {
    return "local-exec";
  }

  @Override
  public List<StepParameter<?>> parameters() {
    return List.of(COMMAND, INTERPRETER, WORKING_DIR, QUIET, ENVIRONMENT, StepParameters.CAPTURE);
  }

  @Override
  public List<List<StepParameter<?>>> required() {
    return List.of(List.of(COMMAND));
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public StepAction action(StepArguments arguments) {
    return new StepAction.LocalExec(
        arguments.require(COMMAND),
        arguments.get(INTERPRETER).orElse(List.of()),
        arguments.filled(WORKING_DIR).orElse(null),
        arguments.get(ENVIRONMENT).orElse(Map.of()),
        arguments.get(QUIET).orElse(false));
  }
}
