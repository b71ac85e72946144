package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.ssh.agent.SshAgent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Lets the host of one account use the agent only while a command runs there, and only over a
 * connection whose keys that command trusts. Safe for many threads.
 */
final class AgentForwarding {
  private final SshAgent agent;
  private final List<TrustedKeys> commands = new ArrayList<>();
  private final Map<AgentChannel, PooledConnection> channels = new HashMap<>();

  AgentForwarding(SshAgent agent) {
    this.agent = agent;
  }

  /** Notes that a command begins, and returns what to call once at its end. */
  synchronized Runnable begin(TrustedKeys trust) {
    commands.add(trust);
    return () -> end(trust).forEach(channel -> channel.close(false));
  }

  /** Returns the channels that no command needs any more. */
  private synchronized List<AgentChannel> end(TrustedKeys trust) {
    commands.remove(trust);
    return channels.keySet().stream().filter(channel -> !serves(channel)).toList();
  }

  /** The channel that a host asks for; empty if it may not have one now. */
  synchronized Optional<AgentChannel> open(PooledConnection connection) {
    if (commands.stream().noneMatch(connection::isTrusted)) {
      return Optional.empty();
    }
    AgentChannel channel = new AgentChannel(agent, this);
    channels.put(channel, connection);
    channel.addCloseFutureListener(closed -> forget(channel));
    return Optional.of(channel);
  }

  /** Asked for each request, since a host need not heed the closing of a channel. */
  synchronized boolean serves(AgentChannel channel) {
    PooledConnection connection = channels.get(channel);
    return connection != null && commands.stream().anyMatch(connection::isTrusted);
  }

  private synchronized void forget(AgentChannel channel) {
    channels.remove(channel);
  }
}
