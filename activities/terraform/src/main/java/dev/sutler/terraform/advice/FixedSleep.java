package dev.sutler.terraform.advice;

import dev.sutler.terraform.advice.shell.SimpleCommand;
import dev.sutler.terraform.advice.shell.SimpleCommand.Circumstance;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A wait for a time, where a wait for a condition belongs. */
final class FixedSleep implements AdviceRule {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9})(?:\\.\\d*)?([smhd]?)");
  private static final int SHORTEST_SECONDS = 5;

  @Override
  public String name() {
    return "fixed-sleep";
  }

  @Override
  public List<Finding> check(WrittenResource resource, WrittenStep step) {
    List<Finding> found = new ArrayList<>();
    // A hook that sleeps lets connections drain, and a rebooting step lets its command return.
    if (step.isHook() || step.has("reboot")) {
      return found;
    }
    for (ShellSource source : step.sources()) {
      for (SimpleCommand command : source.commands()) {
        if (isLongSleep(command)
            && Stream.of(Circumstance.REPEATED, Circumstance.BACKGROUND, Circumstance.GUARDED)
                .noneMatch(command::is)) {
          found.add(
              new Finding(
                  source.placeOf(command),
                  "Fixed sleep",
                  "A fixed wait is too long on most days and too short on some. "
                      + betterWay(resource, step)));
        }
      }
    }
    return found;
  }

  private static String betterWay(WrittenResource resource, WrittenStep step) {
    List<WrittenStep> steps = resource.creationSteps();
    int index = steps.indexOf(step);
    boolean afterReboot =
        steps.subList(Math.max(0, index - 1), index + 1).stream()
            .filter(near -> near.isRemote() && !near.has("reboot"))
            .flatMap(near -> near.commands().stream())
            .anyMatch(FixedSleep::reboots);
    return afterReboot
        ? "Set reboot = true on the step that restarts the host: it ends when the host is back."
        : "Check for what you await in a step with a retry block.";
  }

  private static boolean reboots(SimpleCommand command) {
    return command.program().equals("reboot")
        || (command.program().equals("shutdown") && command.hasOption('r', "--reboot"))
        || (command.program().equals("systemctl") && command.operands().contains("reboot"));
  }

  private static boolean isLongSleep(SimpleCommand command) {
    if (!command.program().equals("sleep")) {
      return false;
    }
    Matcher duration = DURATION.matcher(String.join(" ", command.arguments()));
    return duration.matches()
        && (duration.group(2).matches("[mhd]")
            || Integer.parseInt(duration.group(1)) >= SHORTEST_SECONDS);
  }
}
