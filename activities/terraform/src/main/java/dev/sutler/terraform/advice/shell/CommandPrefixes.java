package dev.sutler.terraform.advice.shell;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the program behind assignments, {@code sudo}, {@code env} and their like. */
final class CommandPrefixes {
  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+\\+?=");

  /** Each wrapper, with its options that take a value. */
  private static final Map<String, Set<String>> WRAPPERS =
      Map.of(
          "sudo", Set.of("-u", "-g", "-h", "-p", "-C", "-D", "--user", "--group"),
          "doas", Set.of("-u"),
          "env", Set.of("-u", "-C"),
          "nice", Set.of("-n"),
          "timeout", Set.of("-k", "-s"),
          "nohup", Set.of(),
          "time", Set.of(),
          "exec", Set.of());

  private CommandPrefixes() {}

  static List<String> strip(List<String> words) {
    int at = 0;
    while (at < words.size()) {
      String name = baseName(words.get(at));
      Set<String> valued = WRAPPERS.get(name);
      if (ASSIGNMENT.matcher(words.get(at)).lookingAt()) {
        at++;
      } else if (valued == null) {
        return List.copyOf(words.subList(at, words.size()));
      } else {
        at++;
        while (at < words.size() && words.get(at).startsWith("-")) {
          at += valued.contains(words.get(at)) ? 2 : 1;
        }
        at += name.equals("timeout") ? 1 : 0;
      }
    }
    return List.of();
  }

  static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
