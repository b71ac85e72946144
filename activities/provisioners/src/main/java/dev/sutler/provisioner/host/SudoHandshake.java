package dev.sutler.provisioner.host;

import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.HostMessage.Notice;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.transport.HostLogin;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens a shell and takes it through sudo. For one thread. */
final class SudoHandshake {
  /** Generous, since sudo waits for a name server that does not know the host's own name. */
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(60);

  /** The prompt is plain bytes: as a message, it would show the mark in sudo's arguments. */
  private static final Duration PROMPT_CHECK = Duration.ofMillis(10);

  /** A status above this is that of a process that a signal ended, as at a shutdown. */
  private static final int LAST_OWN_STATUS = 128;

  /** Sudo started no shell. */
  static final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    private final SudoFailure failure;
    private final transient HostLogin login;

    private Refusal(SudoFailure failure, String said, HostLogin login) {
      super(said);
      this.failure = failure;
      this.login = login;
    }

    SudoFailure failure() {
      return failure;
    }

    String said() {
      return String.valueOf(getMessage());
    }

    HostLogin login() {
      return login;
    }

    Refusal as(SudoFailure other) {
      return new Refusal(other, "", login);
    }
  }

  private final HostDialect dialect;
  private final ExecutionTarget target;
  private final boolean terminal;
  private final boolean relayed;
  private boolean begun;
  private boolean sentPassword;

  /**
   * @param terminal whether the shell is to be on a terminal
   * @param relayed whether sudo needs a terminal even if the shell does not
   */
  SudoHandshake(HostDialect dialect, ExecutionTarget target, boolean terminal, boolean relayed) {
    this.dialect = dialect;
    this.target = target;
    this.terminal = terminal;
    this.relayed = relayed && !terminal;
  }

  /** The password is sent only in answer to sudo's prompt, and once. With none, sudo never asks. */
  ShellConversation run(@Nullable String password)
      throws Refusal, IOException, InterruptedException {
    begun = false;
    sentPassword = false;
    ShellConversation shell = open(terminal);
    boolean elevated = false;
    try {
      if (relayed) {
        relayToTerminal(shell);
      }
      shell.onBegin(() -> begun = true);
      shell.send(
          new HostRequest.Elevate(
              Objects.requireNonNull(target.sudo()), password != null, terminal));
      awaitElevated(shell, password);
      shell.noteElevated();
      elevated = true;
      return shell;
    } catch (IOException e) {
      if (!begun) {
        // What a new machine does at login can change, but not for a login that is already made.
        shell.login().retire();
      }
      throw e;
    } finally {
      if (!elevated) {
        shell.close();
      }
    }
  }

  /** Whether the latest {@link #run} was asked for the password, and gave it. */
  boolean sentPassword() {
    return sentPassword;
  }

  private ShellConversation open(boolean onTerminal) throws IOException, InterruptedException {
    return new ShellConversation(dialect.start(target, onTerminal), dialect);
  }

  /**
   * For {@code requiretty}. A terminal would change the bytes and has no end of input, so a second
   * session lends only its terminal, and the first carries that session's input and output.
   */
  private void relayToTerminal(ShellConversation shell)
      throws Refusal, IOException, InterruptedException {
    shell.send(new HostRequest.OpenRelay());
    HostMessage answer = shell.next(ANSWER_LIMIT);
    if (answer instanceof HostMessage.Failed) {
      throw new Refusal(SudoFailure.NEEDS_TERMINAL, shell.remarks(), shell.login());
    }
    if (!(answer instanceof HostMessage.RelayOpened relay)) {
      throw new IOException(shell.explain("the login shell does not answer"));
    }
    ShellConversation lender = open(true);
    shell.closeWith(lender);
    lender.send(new HostRequest.JoinRelay(relay.folder()));
    if (!(lender.next(ANSWER_LIMIT) instanceof HostMessage.RelayOpened)) {
      throw new IOException(lender.explain("the terminal does not answer"));
    }
    shell.reply("");
  }

  private void awaitElevated(ShellConversation shell, @Nullable String password)
      throws Refusal, IOException, InterruptedException {
    long began = System.nanoTime();
    while (System.nanoTime() - began < ANSWER_LIMIT.toNanos()) {
      HostMessage message = shell.next(PROMPT_CHECK);
      if (message == Notice.ELEVATED) {
        return;
      }
      if (message instanceof HostMessage.SudoEnded ended) {
        if (ended.status() > LAST_OWN_STATUS) {
          throw new IOException("sudo was ended by a signal");
        }
        throw refusal(SudoFailure.of(ended.status(), shell.remarks()), shell);
      }
      if (begun && password != null && shell.remarks().contains(HostRequest.Elevate.PROMPT)) {
        answerPrompt(shell, password);
      }
    }
    if (!begun) {
      throw new IOException(shell.explain("the login shell does not answer"));
    }
    throw refusal(SudoFailure.SILENT, shell);
  }

  private void answerPrompt(ShellConversation shell, String password)
      throws Refusal, InterruptedException {
    if (sentPassword) {
      throw refusal(SudoFailure.WRONG_PASSWORD, shell);
    }
    if (password.chars().anyMatch(c -> c == '\n' || c == '\r' || c == 0)) {
      throw new Refusal(SudoFailure.PASSWORD_OF_SEVERAL_LINES, "", shell.login());
    }
    sentPassword = true;
    shell.reply(password);
  }

  private static Refusal refusal(SudoFailure failure, ShellConversation shell) {
    String said = shell.remarks().replace(HostRequest.Elevate.PROMPT, "").strip();
    return new Refusal(failure, said, shell.login());
  }
}
