package dev.sutler.terraform.advice;

import dev.sutler.terraform.advice.shell.SimpleCommand;
import dev.sutler.terraform.advice.shell.SimpleCommand.Circumstance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A command that fails, or does its work twice, when its step runs again. */
final class UnsafeRepeat implements AdviceRule {
  private static final Pattern HARMLESS_TO_APPEND =
      Pattern.compile("/(dev|proc|sys|var/log)/.*|.*[._-]log");
  private static final Set<String> RESETS =
      Set.of("rm", "mv", "cp", "sed", "tee", "truncate", "userdel", "groupdel");

  @Override
  public String name() {
    return "unsafe-repeat";
  }

  @Override
  public List<Finding> check(WrittenResource resource, WrittenStep step) {
    List<Finding> found = new ArrayList<>();
    if (step.has("unless")) {
      return found;
    }
    String when = whyItRunsAgain(step);
    Set<String> settled = new HashSet<>();
    for (ShellSource source : step.sources()) {
      for (SimpleCommand command : source.commands()) {
        if (endsEarlyOrStartsAfresh(command)) {
          break;
        }
        if (!command.is(Circumstance.GUARDED)) {
          harm(command, settled)
              .map(harm -> when + ", and then " + harm)
              .map(
                  detail ->
                      new Finding(source.placeOf(command), "Command is unsafe to repeat", detail))
              .ifPresent(found::add);
        }
        settled.addAll(command.targets(">", ">|", "&>"));
        if (RESETS.contains(command.program())) {
          settled.addAll(command.operands());
        }
      }
    }
    return found;
  }

  private static String whyItRunsAgain(WrittenStep step) {
    if (step.isRepeatable()) {
      return "This step has when = change, so it will run again";
    }
    return step.isRetried()
        ? "This step has a retry block, so it may well run again"
        : "A repair or a replacement runs this step again";
  }

  /** What follows {@code test -e done && exit 0}, or works in a temporary folder, runs once. */
  private static boolean endsEarlyOrStartsAfresh(SimpleCommand command) {
    return (command.program().equals("exit") && List.of("0").containsAll(command.arguments()))
        || command.words().stream().anyMatch(word -> word.contains("mktemp"));
  }

  /** {@code settled} has what the step has already emptied or removed, or been warned of. */
  private static Optional<String> harm(SimpleCommand command, Set<String> settled) {
    List<String> appended = new ArrayList<>(command.targets(">>", "&>>"));
    if (command.program().equals("tee") && command.hasOption('a', "--append")) {
      appended.addAll(command.operands());
    }
    appended.removeIf(
        file -> HARMLESS_TO_APPEND.matcher(file).matches() || isSettled(file, settled));
    if (!appended.isEmpty()) {
      settled.addAll(appended);
      return Optional.of(
          "the text is appended twice. Write the whole file with >, or guard the command: grep -qxF LINE FILE || echo LINE >> FILE.");
    }
    List<String> operands = command.operands();
    if (command.is(Circumstance.TESTED)
        || operands.isEmpty()
        || isSettled(operands.get(operands.size() - 1), settled)) {
      return Optional.empty();
    }
    return Optional.ofNullable(
        switch (command.program()) {
          case "mkdir" ->
              command.hasOption('p', "--parents")
                  ? null
                  : "mkdir fails because the folder is there. Use mkdir -p.";
          case "useradd" ->
              "useradd fails because the user is there. Guard it: id NAME || useradd NAME.";
          case "groupadd" ->
              command.hasOption('f', "--force")
                  ? null
                  : "groupadd fails because the group is there. Use groupadd -f.";
          case "ln" ->
              command.hasOption('f', "--force")
                  ? null
                  : "ln fails because the link is there. Add -f.";
          case "git" ->
              operands.get(0).equals("clone") && !isSettled(clonedInto(operands), settled)
                  ? "git clone fails because the folder is there. Guard it: test -d FOLDER || git clone URL FOLDER."
                  : null;
          default -> null;
        });
  }

  private static String clonedInto(List<String> operands) {
    String url = operands.get(operands.size() - 1);
    return url.substring(url.lastIndexOf('/') + 1).replaceFirst("\\.git$", "");
  }

  private static boolean isSettled(String path, Set<String> settled) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      String folder = path.substring(0, end);
      if (settled.contains(folder)
          || settled.contains(folder + "/")
          || settled.contains(folder + "/*")) {
        return true;
      }
    }
    return false;
  }
}
