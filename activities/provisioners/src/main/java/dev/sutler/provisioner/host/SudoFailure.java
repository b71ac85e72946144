package dev.sutler.provisioner.host;

import dev.sutler.provisioner.attempt.ExecutionTarget;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Why sudo started no shell. In the texts, LOGIN is the user who logs in and USER is sudo's. */
enum SudoFailure {
  NOT_INSTALLED(null, "the host has no sudo", "Install it, or log in as USER"),
  NEEDS_TERMINAL(
      "(?<![\\w-])tty(?![\\w-])",
      "sudo needs a terminal, and none could be given to it",
      "Turn off requiretty for LOGIN in sudoers"),
  UNKNOWN_USER(
      "unknown user|user '.*' not found",
      "sudo knows no user USER",
      "Correct the name, or create the user in an earlier step"),
  NOT_ALLOWED(
      "not in the sudoers|not allowed to|may not run sudo|I'm afraid I can't",
      "sudo does not let LOGIN act as USER",
      "Allow LOGIN to run /bin/sh as USER in sudoers, or log in as another user"),
  WRONG_PASSWORD(
      "incorrect password|incorrect authentication",
      "sudo rejected the password of LOGIN",
      "Correct the connection's password, which this run will not try again"),
  NO_PASSWORD(
      "password is required|authentication is required",
      "sudo asks LOGIN for a password, and the connection has none",
      "Set the connection's password, or give LOGIN a NOPASSWD rule in sudoers"),
  PASSWORD_OF_SEVERAL_LINES(
      null,
      "sudo cannot read a password that holds a line break or a NUL",
      "Correct the connection's password, with chomp() if it comes from a file"),
  SILENT(null, "sudo did not answer", "Check on the host what sudo waits for when LOGIN runs it"),
  /** Also any of the others, from a sudo that does not speak English. */
  OTHER(
      null,
      "sudo did not let LOGIN act as USER",
      "Check sudoers, the user's name and the connection's password");

  private static final Pattern NAMES = Pattern.compile("LOGIN|USER");

  private final @Nullable Pattern words;
  private final String cause;
  private final String remedy;

  SudoFailure(@Nullable String words, String cause, String remedy) {
    this.words = words == null ? null : Pattern.compile(words);
    this.cause = cause;
    this.remedy = remedy;
  }

  /** From sudo's exit status and what it printed. */
  static SudoFailure of(int status, String said) {
    if (status == 126 || status == 127) {
      return NOT_INSTALLED;
    }
    for (SudoFailure failure : values()) {
      if (failure.words != null && failure.words.matcher(said).find()) {
        return failure;
      }
    }
    return OTHER;
  }

  boolean mayNeedPassword() {
    return this == NO_PASSWORD || this == OTHER;
  }

  boolean dependsOnGroups() {
    return this == NOT_ALLOWED || mayNeedPassword();
  }

  /** The cause, sudo's own words and the remedy. */
  String explain(ExecutionTarget target, String said) {
    return named(cause, target)
        + (said.isEmpty() ? "" : " (" + said.replaceAll("\\s+", " ") + ")")
        + ". "
        + named(remedy, target);
  }

  private static String named(String text, ExecutionTarget target) {
    String login = Objects.requireNonNull(target.connection()).user();
    return NAMES
        .matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    '"' + (name.group().equals("LOGIN") ? login : target.sudo()) + '"'));
  }
}
