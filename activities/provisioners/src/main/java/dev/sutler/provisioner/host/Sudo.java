package dev.sutler.provisioner.host;

import dev.sutler.base.step.SshConnection;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.host.SudoHandshake.Refusal;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Starts the shells of a run's targets that act as another user. The whole shell is that user's, so
 * its folder, its attempts and their clean-up need nothing more of sudo. Safe for many threads.
 */
public final class Sudo {
  private enum Password {
    UNTRIED,
    ACCEPTED,
    REJECTED
  }

  private record Login(SshConnection.Hop host, SshConnection.@Nullable Hop bastion) {}

  /** What the run has learned of sudo under one login. */
  private static final class Known {
    /**
     * One shell at a time tries a password, so that a wrong one counts once against the account.
     */
    final Semaphore trial = new Semaphore(1);

    volatile Password password = Password.UNTRIED;
    volatile boolean needsTerminal;
  }

  private final HostDialect dialect;
  private final Map<Login, Known> logins = new ConcurrentHashMap<>();

  public Sudo(HostDialect dialect) {
    this.dialect = dialect;
  }

  /**
   * A shell of the target's sudo user.
   *
   * @throws UnreachableException that is not to be retried, if sudo refuses
   */
  ShellConversation start(ExecutionTarget target, boolean terminal)
      throws IOException, InterruptedException {
    SshConnection ssh = (SshConnection) Objects.requireNonNull(target.connection());
    Known known =
        logins.computeIfAbsent(new Login(ssh.target(), ssh.bastion()), unused -> new Known());
    long wantedAt = System.nanoTime();
    boolean renewed = false;
    while (true) {
      boolean relayed = known.needsTerminal;
      try {
        return authenticate(
            new SudoHandshake(dialect, target, terminal, relayed), ssh.target().password(), known);
      } catch (Refusal refusal) {
        SudoFailure failure = refusal.failure();
        if (failure == SudoFailure.NEEDS_TERMINAL && !relayed) {
          known.needsTerminal = true;
        } else if (failure.dependsOnGroups()
            && !renewed
            && !dialect.isFresh(refusal.login(), wantedAt, Optional.empty())) {
          // The user may have joined a group of sudoers since this login was made.
          refusal.login().retire();
          renewed = true;
        } else {
          throw UnreachableException.denied(failure.explain(target, refusal.said()));
        }
      }
    }
  }

  private static ShellConversation authenticate(
      SudoHandshake handshake, @Nullable String password, Known known)
      throws Refusal, IOException, InterruptedException {
    if (password != null && known.password == Password.ACCEPTED) {
      return withPassword(handshake, password, known);
    }
    try {
      return handshake.run(null);
    } catch (Refusal refusal) {
      if (password == null || !refusal.failure().mayNeedPassword()) {
        throw refusal;
      }
      known.trial.acquire();
      try {
        if (known.password == Password.REJECTED) {
          throw refusal.as(SudoFailure.WRONG_PASSWORD);
        }
        if (known.password == Password.UNTRIED) {
          return withPassword(handshake, password, known);
        }
      } finally {
        known.trial.release();
      }
      return withPassword(handshake, password, known);
    }
  }

  private static ShellConversation withPassword(
      SudoHandshake handshake, String password, Known known)
      throws Refusal, IOException, InterruptedException {
    try {
      ShellConversation shell = handshake.run(password);
      if (handshake.sentPassword()) {
        known.password = Password.ACCEPTED;
      }
      return shell;
    } catch (Refusal refusal) {
      if (handshake.sentPassword() && refusal.failure() != SudoFailure.NOT_ALLOWED) {
        known.password = Password.REJECTED;
      }
      throw refusal;
    }
  }
}
