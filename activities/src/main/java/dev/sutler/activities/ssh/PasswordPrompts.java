package dev.sutler.activities.ssh;

import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.session.ClientSession;
import org.jspecify.annotations.Nullable;

/** Answers keyboard-interactive prompts in any language: what is not echoed gets the password. */
final class PasswordPrompts implements UserInteraction {
  private final String password;
  private boolean answered;

  PasswordPrompts(String password) {
    this.password = password;
  }

  /** A second question is for a code or a new password, and a wrong answer counts to a lock-out. */
  @Override
  public synchronized String @Nullable [] interactive(
      ClientSession session,
      String name,
      String instruction,
      String language,
      String[] prompts,
      boolean[] echoed) {
    if (answered || prompts.length != 1 || echoed[0]) {
      return null;
    }
    answered = true;
    return new String[] {password};
  }

  @Override
  public @Nullable String getUpdatedPassword(
      ClientSession session, String prompt, String language) {
    return null;
  }
}
