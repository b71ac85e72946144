package dev.sutler.provisioner.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.attempt.ReachResult;
import dev.sutler.provisioner.protocol.HostKeyListing;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.HostMessage.Notice;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.LoginSources;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The way to one target: it opens the target's folder, and sends each request to a shell there,
 * which is one that is still open if possible. Safe for many threads.
 */
public final class HostSession {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(10);
  private static final int MOST_TRIES = 4;
  private static final int LARGEST_LISTING = 1 << 20;

  private record Opened(ReachResult.Reached reached, Optional<LoginSources> loginSources) {}

  /** Work on a shell. It returns only when the shell's request has nothing left to do. */
  interface Exchange<T, E extends Exception> {
    T with(ShellConversation conversation) throws IOException, InterruptedException, E;
  }

  /**
   * One wait of a shell for its next request, told by its identity from the shell's other waits.
   */
  private record IdleShell(ShellConversation conversation) {}

  private final HostDialect dialect;
  private final Sudo sudo;
  private final boolean underSudo;
  private final CleanupShell cleanupShell = new CleanupShell();
  private final AtomicReference<@Nullable IdleShell> idle = new AtomicReference<>();
  private final Set<String> toForget = new ConcurrentSkipListSet<>();
  private volatile @Nullable Opened opened;

  public HostSession(ExecutionTarget target, HostDialect dialect, Sudo sudo) {
    this.sudo = sudo;
    this.underSudo = target.sudo() != null;
    checkedId(target.id());
    this.dialect = dialect;
  }

  HostDialect dialect() {
    return dialect;
  }

  /** Ids become file names in scripts. */
  public static String checkedId(String id) {
    if (!id.matches("[A-Za-z0-9-]+")) {
      throw new IllegalArgumentException("An id is letters, digits and dashes, unlike " + id);
    }
    return id;
  }

  /** Opens the target's folder, and starts the shell for the attempt that follows. */
  public ReachResult reach(ExecutionTarget target) throws InterruptedException {
    try {
      Opened known = opened;
      if (known == null || !dialect.reusesShells() || !idleShellAnswers(target, known)) {
        closeIdleShell();
        known = cleanupShell.use(earlier -> prepare(target, earlier));
        opened = known;
      }
      return known.reached();
    } catch (UnreachableException e) {
      return e.retryAfter()
          .<ReachResult>map(pause -> new ReachResult.NotYet(e.reason(), e.advice(), pause))
          .orElseGet(() -> new ReachResult.Never(e.reason()));
    } catch (IOException e) {
      return new ReachResult.NotYet(
          String.valueOf(e.getMessage()), dialect.advice(), Duration.ofSeconds(1));
    }
  }

  /**
   * The earlier step's shell opens the folder while the new one starts, which saves a round trip.
   */
  private Opened prepare(ExecutionTarget target, @Nullable ShellConversation earlier)
      throws IOException, InterruptedException {
    long wantedAt = System.nanoTime();
    if (earlier != null) {
      earlier.send(new HostRequest.OpenFolder(target));
    }
    while (true) {
      ShellConversation conversation = open(target, false);
      HostLogin login = conversation.login();
      boolean ready = false;
      try {
        Opened found = earlier != null && earlier.login().equals(login) ? openedBy(earlier) : null;
        earlier = null;
        if (found == null) {
          found = openFolder(target, conversation);
        }
        ready = target.isLocal() || dialect.isFresh(login, wantedAt, found.loginSources());
        if (ready) {
          keep(conversation);
          return found;
        }
        login.retire();
      } finally {
        if (!ready) {
          conversation.close();
        }
      }
    }
  }

  /** Null if the shell has ended, which a step can bring about. */
  private @Nullable Opened openedBy(ShellConversation earlier) throws InterruptedException {
    try {
      return awaitOpened(earlier).orElse(null);
    } catch (IOException e) {
      cleanupShell.drop(earlier);
      return null;
    }
  }

  private boolean idleShellAnswers(ExecutionTarget target, Opened known)
      throws InterruptedException {
    try {
      return idle.get() != null
          && askOnce(target, new HostRequest.ReadBootId())
              .equals(new HostMessage.BootId(known.reached().bootId()));
    } catch (IOException e) {
      return false;
    }
  }

  private Opened openFolder(ExecutionTarget target, ShellConversation conversation)
      throws IOException, InterruptedException {
    try {
      conversation.send(new HostRequest.OpenFolder(target));
      String places = dialect.places(target);
      return awaitOpened(conversation)
          .orElseThrow(
              () ->
                  UnreachableException.never(
                      conversation.explain(
                          "nothing can be written in " + places + "; is the disk full?")));
    } catch (IOException e) {
      // What a new machine does at login can change, but not for a login that is already made.
      conversation.login().retire();
      throw e;
    }
  }

  /** Empty if the folder cannot be made. */
  private static Optional<Opened> awaitOpened(ShellConversation conversation)
      throws IOException, InterruptedException {
    ByteArrayOutputStream listing = new ByteArrayOutputStream();
    HostMessage answer = conversation.next(ANSWER_LIMIT);
    if (answer == Notice.LOGIN_SOURCES_FOLLOW) {
      answer =
          conversation.next(
              ANSWER_LIMIT,
              (bytes, offset, length) -> {
                if (listing.size() < LARGEST_LISTING) {
                  listing.write(bytes, offset, length);
                }
              });
    }
    if (answer instanceof HostMessage.Failed) {
      return Optional.empty();
    }
    if (!(answer instanceof HostMessage.FolderOpened folder)) {
      throw new IOException(conversation.explain("the login shell does not answer"));
    }
    ReachResult.Reached reached =
        new ReachResult.Reached(folder.bootId(), conversation.login().pins());
    return Optional.of(new Opened(reached, LoginSources.parse(listing.toString(UTF_8))));
  }

  private void keep(ShellConversation conversation) {
    IdleShell waiting = new IdleShell(conversation);
    IdleShell replaced = idle.getAndSet(waiting);
    if (replaced != null) {
      replaced.conversation().close();
    }
    BackgroundThreads.after(
        IDLE_LIMIT,
        () -> {
          if (idle.compareAndSet(waiting, null)) {
            conversation.close();
          }
        });
  }

  /** Closes the shells that wait for work. */
  public void closeShells() {
    closeIdleShell();
    cleanupShell.replace(null);
  }

  private void closeIdleShell() {
    IdleShell unused = idle.getAndSet(null);
    if (unused != null) {
      unused.conversation().close();
    }
  }

  /** The target, pinned to the host key that was seen when it was reached. */
  public ExecutionTarget pinned(ExecutionTarget target) {
    Opened known = opened;
    return known == null ? target : target.pinnedTo(known.reached().pins());
  }

  /** Drops what is known of the machine, which has restarted. */
  void reset() {
    opened = null;
  }

  ShellConversation open(ExecutionTarget target, boolean terminal)
      throws IOException, InterruptedException {
    return target.sudo() == null
        ? new ShellConversation(dialect.start(target, terminal), dialect)
        : sudo.start(target, terminal);
  }

  /**
   * A large upload uses up its shell, and may be the file that takes sudo away. So the shell that
   * will clear up after it is started first.
   */
  void keepCleanupShell(ExecutionTarget target) throws IOException, InterruptedException {
    if (target.sudo() != null && cleanupShell.use(Objects::isNull)) {
      cleanupShell.replace(open(target, false));
    }
  }

  /**
   * Runs an operation in the target's folder, and hands the shell to {@code exchange} for the
   * answers.
   *
   * @param reusable whether the shell takes another request after this answer
   */
  <T, E extends Exception> T execute(
      ExecutionTarget target,
      HostRequest.Operation operation,
      Predicate<T> reusable,
      Exchange<T, E> exchange)
      throws IOException, InterruptedException, E {
    IdleShell ready = idle.getAndSet(null);
    ShellConversation conversation = ready == null ? open(target, false) : ready.conversation();
    boolean done = false;
    boolean takesMore = false;
    try {
      send(target, operation, conversation);
      T result = exchange.with(conversation);
      takesMore = reusable.test(result);
      done = true;
      return result;
    } finally {
      if (done && dialect.reusesShells()) {
        keep(conversation);
      } else if (takesMore && !target.isLocal()) {
        cleanupShell.replace(conversation);
      } else {
        conversation.close();
      }
    }
  }

  private void send(
      ExecutionTarget target, HostRequest.Operation operation, ShellConversation conversation)
      throws InterruptedException {
    List<String> forgotten = List.copyOf(toForget);
    conversation.onBegin(() -> forgotten.forEach(toForget::remove));
    conversation.send(new HostRequest.InFolder(target, forgotten, operation));
  }

  /**
   * Runs an operation that answers with one message. It is tried more than once, because a
   * connection can die unnoticed, and Dropbear drops a session that opens as another ends.
   */
  public HostMessage ask(ExecutionTarget target, HostRequest.Operation operation)
      throws IOException, InterruptedException {
    for (int tries = 1; ; tries++) {
      try {
        return askOnce(target, operation);
      } catch (IOException e) {
        if (e instanceof UnreachableException || tries == MOST_TRIES) {
          throw e;
        }
      }
    }
  }

  private HostMessage askOnce(ExecutionTarget target, HostRequest.Operation operation)
      throws IOException, InterruptedException {
    Optional<HostMessage> answer =
        cleanupShell.use(
            shell ->
                shell == null
                    ? Optional.empty()
                    : Optional.of(askOnCleanupShell(target, operation, shell)));
    return answer.isPresent()
        ? answer.get()
        : execute(target, operation, any -> true, HostSession::answer);
  }

  private HostMessage askOnCleanupShell(
      ExecutionTarget target, HostRequest.Operation operation, ShellConversation shell)
      throws IOException, InterruptedException {
    return cleanupShell.dropOnFailure(
        shell,
        same -> {
          send(target, operation, same);
          return answer(same);
        });
  }

  private static HostMessage answer(ShellConversation conversation)
      throws IOException, InterruptedException {
    HostMessage answer = conversation.next(ANSWER_LIMIT);
    if (answer == Notice.SILENCE) {
      throw new IOException("the shell does not answer");
    }
    return answer;
  }

  /**
   * Uses the latest step's shell for an exchange that changes nothing, which saves a session. Empty
   * if that shell is gone, or if the exchange has no answer.
   */
  <T> Optional<T> onLatestShell(Exchange<Optional<T>, RuntimeException> exchange)
      throws InterruptedException {
    try {
      return cleanupShell.use(
          shell -> shell == null ? Optional.empty() : cleanupShell.dropOnFailure(shell, exchange));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The host's keys as the latest step's shell lists them, if it is under this login. */
  public Optional<HostKeyListing> listHostKeys(HostLogin login) throws InterruptedException {
    if (underSudo) {
      return Optional.empty();
    }
    return onLatestShell(
        shell -> shell.login().equals(login) ? HostKeyRequest.ask(shell) : Optional.empty());
  }

  /** For a target whose folder is about to go whole. */
  public void cancelPendingForgets() {
    toForget.clear();
  }

  /** Has the attempt's files emptied by the next request. */
  public void forget(String attemptId) {
    toForget.add(checkedId(attemptId));
  }

  /**
   * Asks for that at once too, if the attempt's shell is still open. Nobody waits for the answer.
   */
  public void sendForget(ExecutionTarget target, String attemptId) {
    cleanupShell.sendIfIdle(
        new HostRequest.InFolder(target, List.of(attemptId), new HostRequest.ReadBootId()));
  }

  public boolean hasPendingForgets() {
    return !toForget.isEmpty();
  }
}
