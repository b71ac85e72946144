package dev.sutler.terraform.advice.shell;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The variables that programs read without a shell's help. */
final class ProgramVariables {
  /** How Python, Ruby, Node, Perl, PHP, awk, Ansible and PowerShell name a variable. */
  private static final Pattern LOOKUP =
      Pattern.compile(
          """
          (?:\\b(?:environ|ENVIRON|ENV|process\\.env)(?:\\.get\\(|\\.fetch\\(|[\\[{.])\
          |\\bgetenv\\(|\\blookup\\(["']env["'],|\\$(?i:env):)[\\s"'\\\\]*+([A-Za-z_]\\w*+)""");

  /** What chooses an account or a server, as patterns. Without it the tool may act on another. */
  private static final Map<String, String> BY_PROGRAM =
      Map.ofEntries(
          entry(
              "aws",
              "AWS_(PROFILE|(DEFAULT_)?REGION|ACCESS_KEY_ID|SECRET_ACCESS_KEY|SESSION_TOKEN|ENDPOINT_URL\\w*)"),
          entry("gcloud", "CLOUDSDK_(CORE|AUTH|COMPUTE)_\\w+"),
          entry("kubectl", "KUBECONFIG"),
          entry("helm", "KUBECONFIG|HELM_(NAMESPACE|KUBE\\w+)"),
          entry("docker", "DOCKER_(HOST|CONTEXT)"),
          entry("psql", "PG(HOST|PORT|USER|PASSWORD|DATABASE|SERVICE)"),
          entry("mysql", "MYSQL_(HOST|PWD|TCP_PORT)"),
          entry("vault", "VAULT_(ADDR|TOKEN|NAMESPACE)"),
          entry("gh", "GH_(TOKEN|HOST|REPO)|GITHUB_TOKEN"),
          entry("ansible", "ANSIBLE_\\w+"),
          entry("ansible-playbook", "ANSIBLE_\\w+"));

  private ProgramVariables() {}

  /** The names that a program's text looks up. */
  static List<String> lookedUpIn(String text) {
    return LOOKUP.matcher(text).results().map(found -> found.group(1)).toList();
  }

  static boolean isKnown(String program) {
    return BY_PROGRAM.containsKey(program);
  }

  static boolean reads(String program, String variable) {
    return variable.matches(BY_PROGRAM.getOrDefault(program, ""));
  }
}
