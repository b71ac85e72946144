package dev.sutler.terraform.step;

import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.terraform.step.StepParameter.Role;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs scripts on a host. */
final class RemoteExecProvisioner implements ProvisionerType {

  private static final StepParameter<List<String>> INLINE =
      StepParameter.texts("inline").as(Role.LABEL);
  private static final StepParameter<String> SCRIPT =
      StepParameter.nonEmptyText("script").as(Role.LABEL, Role.SCRIPT_PATH);
  private static final StepParameter<List<String>> SCRIPTS =
      StepParameter.texts("scripts")
          .requiring(paths -> !paths.contains(""), "a path cannot be empty")
          .as(Role.LABEL, Role.SCRIPT_PATH);
  private static final StepParameter<Boolean> PTY = StepParameter.flag("pty").as(Role.SETTING);
  private static final StepParameter<Boolean> REBOOT = StepParameter.flag("reboot");
  private static final StepParameter<Map<String, String>> ENVIRONMENT =
      StepParameter.environment(
          Pattern.compile("[A-Za-z_][A-Za-z0-9_]*").asMatchPredicate(),
          "names must be of letters, digits and \"_\", and not start with a digit");

  @Override
  public String name() {
    return "remote-exec";
  }

  @Override
  public List<StepParameter<?>> parameters() {
    return List.of(
        INLINE,
        SCRIPT,
        SCRIPTS,
        PTY,
        REBOOT,
        ENVIRONMENT,
        SudoParameter.SUDO,
        StepParameters.CAPTURE);
  }

  @Override
  public List<List<StepParameter<?>>> required() {
    return List.of(List.of(INLINE, SCRIPT, SCRIPTS));
  }

  @Override
  public void check(StepArguments arguments, Diagnostics diagnostics) {
    SudoParameter.check(arguments, diagnostics);
    if (arguments.get(PTY).orElse(false)) {
      new ConnectionChecks(arguments, diagnostics)
          .refuseOnWindows(PTY, "Commands run there with no terminal. Remove it.");
    }
  }

  @Override
  public StepAction action(StepArguments arguments) {
    return new StepAction.RemoteExec(
        arguments.connection(),
        scripts(arguments),
        arguments.get(ENVIRONMENT).orElse(Map.of()),
        arguments.get(PTY).orElse(null),
        arguments.get(REBOOT).orElse(false),
        SudoParameter.user(arguments));
  }

  private static List<StepContent> scripts(StepArguments arguments) {
    Optional<List<String>> inline = arguments.get(INLINE);
    return inline.isPresent()
        ? List.of(new StepContent.Text(String.join("\n", inline.get()) + "\n"))
        : arguments.paths(Role.SCRIPT_PATH).stream().map(arguments::contentAt).toList();
  }
}
