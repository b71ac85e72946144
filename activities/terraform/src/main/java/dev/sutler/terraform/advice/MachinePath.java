package dev.sutler.terraform.advice;

import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.function.file.SlashPaths;
import dev.sutler.language.syntax.Expression;
import dev.sutler.terraform.advice.shell.SimpleCommand;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A local-exec that names a path which another worker will not have. */
final class MachinePath implements AdviceRule {
  private static final Pattern PERSONAL =
      Pattern.compile("(~|\\$HOME|\\$\\{HOME}|/(home|Users|root|opt|srv|mnt|media|Volumes))(/.*)?");
  private static final Pattern EVERYWHERE =
      Pattern.compile("/|/(dev|proc|tmp|var/tmp|bin|sbin|usr)(/.*)?");

  /** Programs whose arguments are text, or paths on some other machine. */
  private static final Set<String> ELSEWHERE =
      Set.of(
          "echo",
          "printf",
          "sed",
          "grep",
          "awk",
          "ssh",
          "sshpass",
          "docker",
          "podman",
          "kubectl",
          "oc",
          "helm",
          "lxc",
          "incus",
          "multipass",
          "vagrant",
          "ansible",
          "aws",
          "az",
          "gcloud",
          "vault");

  private static final Set<String> LOCAL_FILE_OPTIONS =
      Set.of("--private-key", "--key-file", "--kubeconfig");

  /** A local module travels with the configuration, wherever it lies. */
  private final List<String> outerModules;

  MachinePath(Configuration configuration) {
    outerModules =
        configuration.modules().stream()
            .map(module -> module.directory() + "/")
            .filter(folder -> folder.startsWith("../"))
            .distinct()
            .toList();
  }

  @Override
  public String name() {
    return "machine-path";
  }

  @Override
  public List<Finding> check(WrittenResource resource, WrittenStep step) {
    if (!step.isLocal()) {
      return List.of();
    }
    Optional<Expression> folder = step.config().body().expression("working_dir");
    if (folder
        .map(given -> CommandText.of(given, resource.module()).text())
        .filter(path -> isOutside(path, true, false))
        .isPresent()) {
      return finding(folder.orElseThrow().range());
    }
    boolean moved = folder.isPresent();
    for (ShellSource source : step.sources()) {
      for (SimpleCommand command : source.commands()) {
        if (leaves(command, moved)) {
          return finding(source.placeOf(command));
        }
        moved |= command.program().equals("cd") || command.program().equals("pushd");
      }
    }
    return List.of();
  }

  private static List<Finding> finding(SourceRange place) {
    return List.of(
        new Finding(
            place,
            "Command depends on one machine",
            "It uses a path outside the configuration's folder, which a colleague's machine or a shared worker will not have. Keep the file under path.module, find a program through PATH, or take the path from a variable."));
  }

  private boolean leaves(SimpleCommand command, boolean moved) {
    if (command.targets(">", ">>", "<", "&>", "&>>").stream()
        .anyMatch(path -> isOutside(path, true, moved))) {
      return true;
    }
    List<String> words = command.words();
    int firstArgument = words.size() - command.arguments().size();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      int equals = word.indexOf('=');
      String option = equals >= 0 ? word.substring(0, equals) : i > 0 ? words.get(i - 1) : "";
      boolean local =
          i < firstArgument
              || !(ELSEWHERE.contains(command.program()) || ShellSource.isComputed(command))
              || LOCAL_FILE_OPTIONS.contains(option)
              || (option.equals("-i") && words.contains("ssh"));
      boolean surelyPath =
          (i == firstArgument - 1 && equals < 0)
              || (i >= firstArgument && command.program().equals("cd"));
      if (local
          && !option.equals("PATH")
          && !isAnsibleVariable(command, words, i)
          && isOutside(word.substring(equals + 1), surelyPath, moved)) {
        return true;
      }
    }
    return false;
  }

  /** A playbook's variables are mostly about its hosts. */
  private static boolean isAnsibleVariable(SimpleCommand command, List<String> words, int i) {
    return command.program().equals("ansible-playbook")
        && i > 0
        && Set.of("-e", "--extra-vars").contains(words.get(i - 1));
  }

  /** Other words that start with a slash may be an API's routes or a cloud's names. */
  private boolean isOutside(String word, boolean surelyPath, boolean moved) {
    if (word.startsWith("/") || word.startsWith("~") || word.startsWith("$")) {
      return PERSONAL.matcher(word).matches()
          || (surelyPath && word.startsWith("/") && !EVERYWHERE.matcher(word).matches());
    }
    if (moved || word.startsWith(String.valueOf(CommandText.HOLE)) || !word.contains("..")) {
      return false;
    }
    String path = SlashPaths.clean(word) + "/";
    return path.startsWith("../") && outerModules.stream().noneMatch(path::startsWith);
  }
}
