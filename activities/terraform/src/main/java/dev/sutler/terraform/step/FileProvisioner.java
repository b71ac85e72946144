package dev.sutler.terraform.step;

import dev.sutler.base.step.StepAction;
import dev.sutler.base.step.StepContent;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.terraform.step.StepParameter.Role;
import java.util.List;

/** Uploads a file, a folder or a text to a host. */
final class FileProvisioner implements ProvisionerType {

  private static final StepParameter<String> SOURCE =
      StepParameter.nonEmptyText("source").as(Role.UPLOAD_PATH);
  private static final StepParameter<String> CONTENT = StepParameter.text("content");
  private static final StepParameter<String> DESTINATION =
      StepParameter.nonEmptyText("destination").as(Role.LABEL);
  private static final StepParameter<Integer> MODE =
      StepParameter.text("mode")
          .requiring(
              mode -> mode.matches("0?[0-7]{3,4}"),
              "it must be octal permissions, such as \"0600\"")
          .then(mode -> Integer.parseInt(mode, 8))
          .as(Role.SETTING);
  private static final StepParameter<String> OWNER =
      StepParameter.text("owner")
          .requiring(
              owner -> owner.matches("%1$s|(%1$s)?:%1$s".formatted(SudoParameter.NAME)),
              "it must be \"user\", \"user:group\" or \":group\", each a name or a number")
          .as(Role.SETTING);

  @Override
  public String name() {
    return "file";
  }

  @Override
  public List<StepParameter<?>> parameters() {
    return List.of(SOURCE, CONTENT, DESTINATION, MODE, OWNER, SudoParameter.SUDO);
  }

  @Override
  public List<List<StepParameter<?>>> required() {
    return List.of(List.of(SOURCE, CONTENT), List.of(DESTINATION));
  }

  @Override
  public void check(StepArguments arguments, Diagnostics diagnostics) {
    SudoParameter.check(arguments, diagnostics);
    if (arguments.get(OWNER).isPresent()) {
      new ConnectionChecks(arguments, diagnostics)
          .refuseOnWindows(OWNER, "Remove it, and run icacls /setowner in a later step.");
    }
    if (arguments.get(MODE).isPresent()) {
      new ConnectionChecks(arguments, diagnostics)
          .refuseOnWindows(
              MODE, "Files there have no mode. Remove it, and run icacls in a later step.");
    }
  }

  @Override
  public StepAction action(StepArguments arguments) {
    return new StepAction.Upload(
        arguments.connection(),
        arguments
            .get(SOURCE)
            .map(arguments::contentAt)
            .orElseGet(() -> new StepContent.Text(arguments.require(CONTENT))),
        arguments.require(DESTINATION),
        arguments.get(MODE).orElse(null),
        arguments.get(OWNER).orElse(null),
        SudoParameter.user(arguments));
  }
}
