package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.ssh.key.PublicKeys;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.PinnedKeys;
import java.security.PublicKey;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.jspecify.annotations.Nullable;

/**
 * One connection and the count of its sessions. It closes itself once long idle. A retired one
 * stays until the next is made, as it is the only trusted way to keys that a step has changed.
 */
final class PooledConnection implements HostLogin {
  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);
  private static final Duration ENDING_LIMIT = Duration.ofSeconds(2);

  private final ClientSession session;
  private final PublicKey hostKey;
  private final @Nullable PublicKey bastionKey;
  private volatile @Nullable AgentForwarding forwarding;
  private int sessions;

  /** Those of the sessions whose end has been asked for. */
  private int ending;

  private int capacity = Integer.MAX_VALUE;
  private boolean retired;
  private boolean superseded;
  private boolean proven;
  private Runnable cancelIdleTimer = () -> {};

  PooledConnection(ClientSession session, PublicKey hostKey, @Nullable PooledConnection bastion) {
    this.session = session;
    this.hostKey = hostKey;
    this.bastionKey = bastion == null ? null : bastion.hostKey;
  }

  /** Lets the host ask for the agent. */
  void forward(AgentForwarding agent) {
    forwarding = agent;
    session.setAttribute(AgentChannel.FORWARDED, this);
  }

  Optional<AgentChannel> openAgentChannel() {
    return Optional.ofNullable(forwarding).flatMap(agent -> agent.open(this));
  }

  boolean isTrusted(TrustedKeys trust) {
    return trust.host().accept(hostKey)
        && (bastionKey == null || trust.bastion().accept(bastionKey));
  }

  boolean hasHostKeyOf(PooledConnection other) {
    return KeyUtils.compareKeys(PublicKeys.plain(hostKey), PublicKeys.plain(other.hostKey));
  }

  ClientSession session() {
    return session;
  }

  @Override
  public PinnedKeys pins() {
    return new PinnedKeys(
        PublicKeys.line(hostKey), bastionKey == null ? null : PublicKeys.line(bastionKey));
  }

  boolean forwardsAgent() {
    return forwarding != null;
  }

  synchronized boolean usable() {
    return !retired && session.isOpen();
  }

  /** Takes room for one session or tunnel, to be given back by {@link #release}. */
  synchronized boolean reserve(TrustedKeys trust) {
    return !retired && reserveEvenIfRetired(trust);
  }

  /**
   * Like {@link #reserve}, for a session to which it does not matter that the login is outdated.
   */
  synchronized boolean reserveEvenIfRetired(TrustedKeys trust) {
    if (!session.isOpen() || superseded || sessions >= capacity || !isTrusted(trust)) {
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

  /**
   * Notes that a session is being closed, after which {@link #ended} takes the place of release.
   */
  synchronized void ending() {
    ending++;
  }

  synchronized void ended() {
    ending--;
    release();
    notifyAll();
  }

  /**
   * Closes a connection that has served and is now of use to no one, once its shells have ended.
   */
  void logOutIfIdle() throws InterruptedException {
    synchronized (this) {
      if (!proven || sessions > ending || !session.isOpen()) {
        return;
      }
      supersede();
      long deadline = System.nanoTime() + ENDING_LIMIT.toNanos();
      while (ending > 0 && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    }
    close();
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

  /** Closes it as soon as its sessions have ended. */
  synchronized void supersede() {
    superseded = true;
    retire();
  }

  synchronized void closeWhenIdle() {
    cancelIdleTimer.run();
    if (sessions > 0) {
      return;
    }
    if (session.isOpen() && !superseded) {
      cancelIdleTimer = BackgroundThreads.after(IDLE_LIMIT, this::supersede);
    } else {
      BackgroundThreads.run(this::close);
    }
  }

  void close() {
    session.close(true);
  }
}
