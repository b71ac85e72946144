package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The WinRM service of one host, as one account. Safe for many threads: each request has a
 * connection to itself, which is kept a short while for the next.
 */
final class WinRmEndpoint {
  /** Far below the two minutes after which Windows closes a connection. */
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(15);

  /** How long after its own deadline a silent host is given up. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final WinRmAccount account;
  private final WinRmConnector connector;
  private final LockoutGuard lockout;
  private final Deque<Idle> idle = new ArrayDeque<>();
  private boolean closed;

  private record Idle(WinRmSession session, Runnable cancelTimer) {}

  WinRmEndpoint(WinRmAccount account, Map<String, String> environment) throws UnreachableException {
    this.account = account;
    this.connector = new WinRmConnector(account, environment);
    this.lockout = new LockoutGuard(account, System::nanoTime);
  }

  WinRmAccount account() {
    return account;
  }

  /**
   * Makes a request, which the host carries out once at most. An interrupt abandons it.
   *
   * @param greetingLimit how long a new connection may stay silent
   * @throws SoapFault if the host turned it down
   * @throws UnreachableException if no answer came, in which case it may have been carried out
   */
  SoapReply call(SoapRequest envelope, Duration greetingLimit)
      throws SoapFault, UnreachableException {
    WinRmResponse response;
    try {
      response =
          post(
              envelope.addressedTo(account.url()),
              envelope.operationTimeout().plus(GRACE),
              greetingLimit);
    } catch (UnreachableException e) {
      throw e;
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        // If the machine restarted, the others are dead too.
        dropIdle();
      }
      throw FailureExplanations.broken(e);
    }
    Optional<SoapReply> reply = SoapReply.parse(response.body());
    Optional<SoapFault> fault = reply.flatMap(parsed -> parsed.fault(account));
    if (fault.isPresent()) {
      throw fault.get();
    }
    if (response.status() != 200) {
      throw FailureExplanations.status(account, response.status());
    }
    return reply.orElseThrow(
        () -> FailureExplanations.broken(new ProtocolException("it is not WS-Management")));
  }

  private WinRmResponse post(byte[] request, Duration limit, Duration greetingLimit)
      throws IOException {
    lockout.checkPause();
    WinRmSession kept = takeIdle();
    if (kept != null && account.ntlm()) {
      // This holds no credentials. A host that has forgotten the login says so and does nothing.
      WinRmResponse response = use(kept, () -> kept.post(request, limit));
      if (!response.unauthorized()) {
        return response;
      }
    }
    WinRmSession session = kept == null || account.ntlm() ? open(greetingLimit) : kept;
    return use(session, () -> lockout.pass(() -> session.post(request, limit)));
  }

  private WinRmResponse use(WinRmSession session, WinRmHttpConnection.Work<WinRmResponse> request)
      throws IOException {
    boolean reusable = false;
    try {
      WinRmResponse response = request.run();
      reusable = !response.unauthorized();
      return response;
    } finally {
      if (!reusable || !keep(session)) {
        session.connection().close();
      }
    }
  }

  private WinRmSession open(Duration limit) throws IOException {
    if (!account.ntlm() && !lockout.proven()) {
      try (WinRmHttpConnection probe = connector.connect(limit)) {
        BasicSession.checkOffered(account, probe, limit);
      }
    }
    WinRmHttpConnection connection = connector.connect(limit);
    try {
      return account.ntlm()
          ? NtlmSession.begin(account, connection, limit)
          : new BasicSession(account, connection);
    } catch (IOException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  private @Nullable WinRmSession takeIdle() {
    for (Idle next = poll(); next != null; next = poll()) {
      if (next.session().connection().usable()) {
        return next.session();
      }
      next.session().connection().close();
    }
    return null;
  }

  private synchronized @Nullable Idle poll() {
    Idle next = idle.pollFirst();
    if (next != null) {
      next.cancelTimer().run();
    }
    return next;
  }

  private synchronized boolean keep(WinRmSession session) {
    if (!closed) {
      idle.addFirst(new Idle(session, BackgroundThreads.after(IDLE_LIMIT, () -> expire(session))));
    }
    return !closed;
  }

  private synchronized void expire(WinRmSession session) {
    if (idle.removeIf(kept -> kept.session().equals(session))) {
      session.connection().close();
    }
  }

  private void dropIdle() {
    for (Idle next = poll(); next != null; next = poll()) {
      next.session().connection().close();
    }
  }

  /** Keeps no more connections. Requests can still be made, so that shells can be deleted. */
  synchronized void close() {
    closed = true;
    dropIdle();
  }
}
