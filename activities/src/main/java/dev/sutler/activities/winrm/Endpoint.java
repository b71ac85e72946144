package dev.sutler.activities.winrm;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The WinRM service of one host, as one account. Safe for many threads: each request has a
 * connection to itself, which is kept a short while for the next.
 */
final class Endpoint {
  /** Far below the two minutes after which Windows closes a connection. */
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(15);

  /** How long after its own deadline a silent host is given up. */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final Account account;
  private final Dialer dialer;
  private final LoginGate gate;
  private final Deque<Idle> idle = new ArrayDeque<>();
  private boolean closed;

  private record Idle(Session session, Runnable callOffTimer) {}

  Endpoint(Account account) throws UnreachableException {
    this.account = account;
    this.dialer = new Dialer(account);
    this.gate = new LoginGate(account, System::nanoTime);
  }

  Account account() {
    return account;
  }

  /**
   * Makes a request, which the host carries out once at most. An interrupt abandons it.
   *
   * @param greetingLimit how long a new connection may stay silent
   * @throws Fault if the host turned it down
   * @throws UnreachableException if no answer came, in which case it may have been carried out
   */
  Reply call(Envelope envelope, Duration greetingLimit) throws Fault, UnreachableException {
    Response response;
    try {
      response =
          post(envelope.addressedTo(account.url()), envelope.patience().plus(GRACE), greetingLimit);
    } catch (UnreachableException e) {
      throw e;
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        // If the machine restarted, the others are dead too.
        dropIdle();
      }
      throw Causes.broken(e);
    }
    Optional<Reply> reply = Reply.parse(response.body());
    Optional<Fault> fault = reply.flatMap(parsed -> parsed.fault(account));
    if (fault.isPresent()) {
      throw fault.get();
    }
    if (response.status() != 200) {
      throw Causes.status(account, response.status());
    }
    return reply.orElseThrow(() -> Causes.broken(new ProtocolException("it is not WS-Management")));
  }

  private Response post(byte[] request, Duration limit, Duration greetingLimit) throws IOException {
    gate.checkPause();
    Session kept = takeIdle();
    if (kept != null && account.ntlm()) {
      // This holds no credentials. A host that has forgotten the login says so and does nothing.
      Response response = use(kept, () -> kept.post(request, limit));
      if (!response.unauthorized()) {
        return response;
      }
    }
    Session session = kept == null || account.ntlm() ? open(greetingLimit) : kept;
    return use(session, () -> gate.pass(() -> session.post(request, limit)));
  }

  private Response use(Session session, Wire.Work<Response> request) throws IOException {
    boolean sound = false;
    try {
      Response response = request.run();
      sound = !response.unauthorized();
      return response;
    } finally {
      if (!sound || !keep(session)) {
        session.wire().close();
      }
    }
  }

  private Session open(Duration limit) throws IOException {
    if (!account.ntlm() && !gate.proven()) {
      try (Wire probe = dialer.dial(limit)) {
        BasicSession.checkOffered(account, probe, limit);
      }
    }
    Wire wire = dialer.dial(limit);
    try {
      return account.ntlm()
          ? NtlmSession.begin(account, wire, limit)
          : new BasicSession(account, wire);
    } catch (IOException | RuntimeException e) {
      wire.close();
      throw e;
    }
  }

  private @Nullable Session takeIdle() {
    for (Idle next = poll(); next != null; next = poll()) {
      if (next.session().wire().usable()) {
        return next.session();
      }
      next.session().wire().close();
    }
    return null;
  }

  private synchronized @Nullable Idle poll() {
    Idle next = idle.pollFirst();
    if (next != null) {
      next.callOffTimer().run();
    }
    return next;
  }

  private synchronized boolean keep(Session session) {
    if (!closed) {
      idle.addFirst(new Idle(session, Background.after(IDLE_LIMIT, () -> expire(session))));
    }
    return !closed;
  }

  private synchronized void expire(Session session) {
    if (idle.removeIf(kept -> kept.session().equals(session))) {
      session.wire().close();
    }
  }

  private void dropIdle() {
    for (Idle next = poll(); next != null; next = poll()) {
      next.session().wire().close();
    }
  }

  /** Keeps no more connections. Requests can still be made, so that shells can be deleted. */
  synchronized void close() {
    closed = true;
    dropIdle();
  }
}
