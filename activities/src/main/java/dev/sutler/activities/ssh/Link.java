package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Login;
import dev.sutler.activities.provision.transport.Pins;
import java.security.PublicKey;
import java.time.Duration;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.jspecify.annotations.Nullable;

/** One connection and the count of its sessions. It closes itself once retired or long idle. */
final class Link implements Login {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

  private final ClientSession session;
  private final PublicKey hostKey;
  private final @Nullable PublicKey bastionKey;
  private final boolean forwardsAgent;
  private int sessions;
  private int capacity = Integer.MAX_VALUE;
  private boolean retired;
  private boolean proven;
  private Runnable cancelIdleTimer = () -> {};

  /** {@code forwarded} is the agent that the host may use. */
  Link(ClientSession session, @Nullable Link bastion, @Nullable Agent forwarded) {
    this.session = session;
    this.hostKey = session.getServerKey();
    this.bastionKey = bastion == null ? null : bastion.hostKey;
    this.forwardsAgent = forwarded != null;
    if (forwarded != null) {
      session.setAttribute(AgentChannel.FORWARDED, forwarded);
    }
  }

  ClientSession session() {
    return session;
  }

  @Override
  public Pins pins() {
    return new Pins(line(hostKey), bastionKey == null ? null : line(bastionKey));
  }

  private static String line(PublicKey key) {
    return PublicKeyEntry.toString(PublicKeys.plain(key));
  }

  boolean forwardsAgent() {
    return forwardsAgent;
  }

  synchronized boolean usable() {
    return !retired && session.isOpen();
  }

  /** Takes room for one session or tunnel, to be given back by {@link #release}. */
  synchronized boolean reserve(Trust trust) {
    boolean trusted =
        trust.host().accept(hostKey) && (bastionKey == null || trust.bastion().accept(bastionKey));
    if (!usable() || sessions >= capacity || !trusted) {
      return false;
    }
    sessions++;
    cancelIdleTimer.run();
    return true;
  }

  synchronized void release() {
    sessions--;
    closeWhenIdle();
  }

  /** Notes that the server granted a session. */
  synchronized void granted() {
    proven = true;
  }

  /** Notes that the server refused a session, which shows where its limit is. */
  synchronized void refused() {
    capacity = Math.min(capacity, sessions - 1);
    retired |= capacity == 0;
  }

  /** Whether a session was ever granted, so that a failure says nothing about a new connection. */
  synchronized boolean proven() {
    return proven;
  }

  @Override
  public synchronized void retire() {
    retired = true;
    closeWhenIdle();
  }

  synchronized void closeWhenIdle() {
    cancelIdleTimer.run();
    if (sessions > 0) {
      return;
    }
    if (usable()) {
      cancelIdleTimer = Background.after(IDLE_LIMIT, this::retire);
    } else {
      Background.run(this::close);
    }
  }

  void close() {
    session.close(true);
  }
}
