package dev.sutler.provisioner.ssh;

import java.util.Collections;
import org.apache.sshd.client.auth.keyboard.UserInteraction;
import org.apache.sshd.client.session.ClientSession;
import org.jspecify.annotations.Nullable;

/**
 * Answers keyboard-interactive prompts in any language, all with the password, as Terraform does.
 */
final class PasswordPrompts implements UserInteraction {
  private static final int MOST_ROUNDS = 5;

  private final String password;
  private int rounds;

  PasswordPrompts(String password) {
    this.password = password;
  }

  /** Each of several PAM modules may ask for it. */
  @Override
  public synchronized String @Nullable [] interactive(
      ClientSession session,
      String name,
      String instruction,
      String language,
      String[] prompts,
      boolean[] echoed) {
    return ++rounds > MOST_ROUNDS
        ? null
        : Collections.nCopies(prompts.length, password).toArray(String[]::new);
  }

  @Override
  public @Nullable String getUpdatedPassword(
      ClientSession session, String prompt, String language) {
    return null;
  }
}
