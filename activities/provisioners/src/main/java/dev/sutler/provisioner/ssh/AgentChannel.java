package dev.sutler.provisioner.ssh;

import dev.sutler.provisioner.ssh.agent.AgentMessages;
import dev.sutler.provisioner.ssh.agent.SshAgent;
import dev.sutler.provisioner.transport.BackgroundThreads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.apache.hc.core5.io.Closer;
import org.apache.sshd.client.future.DefaultOpenFuture;
import org.apache.sshd.client.future.OpenFuture;
import org.apache.sshd.common.AttributeRepository.AttributeKey;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.channel.Channel;
import org.apache.sshd.common.channel.ChannelFactory;
import org.apache.sshd.common.channel.ChannelOutputStream;
import org.apache.sshd.common.channel.ChannelPipedInputStream;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.server.channel.AbstractServerChannel;
import org.jspecify.annotations.Nullable;

/**
 * Carries a host's requests to list keys and to sign, unchanged and over one conversation with the
 * agent, so that the agent's own limits on a key hold. Any other request fails.
 */
final class AgentChannel extends AbstractServerChannel {

  /** Set on the sessions whose host may use the agent. Any other host is refused. */
  static final AttributeKey<PooledConnection> FORWARDED = new AttributeKey<>();

  static final ChannelFactory FACTORY =
      new ChannelFactory() {
        @Override
        public String getName() {
          return "auth-agent@openssh.com";
        }

        @Override
        public @Nullable Channel createChannel(Session session) {
          PooledConnection connection = session.getAttribute(FORWARDED);
          return connection == null ? null : connection.openAgentChannel().orElse(null);
        }
      };

  private final SshAgent agent;
  private final AgentForwarding forwarding;
  private final ChannelPipedInputStream requests =
      new ChannelPipedInputStream(this, getLocalWindow());

  AgentChannel(SshAgent agent, AgentForwarding forwarding) {
    super("", List.of(), null);
    this.agent = agent;
    this.forwarding = forwarding;
  }

  @Override
  protected OpenFuture doInit(Buffer buffer) {
    SocketChannel socket;
    try {
      socket = agent.connect();
    } catch (IOException e) {
      OpenFuture refused = new DefaultOpenFuture(this, this);
      refused.setException(e);
      return refused;
    }
    addCloseFutureListener(
        closed -> {
          requests.eof();
          Closer.closeQuietly(socket);
        });
    OutputStream answers =
        new ChannelOutputStream(
            this, getRemoteWindow(), log, SshConstants.SSH_MSG_CHANNEL_DATA, true);
    BackgroundThreads.run(() -> copy(socket, answers));
    return super.doInit(buffer);
  }

  private void copy(SocketChannel socket, OutputStream answers) {
    try {
      while (true) {
        byte[] request = AgentMessages.read(requests);
        if (forwarding.serves(this) && AgentMessages.onlyUsesKeys(request)) {
          AgentMessages.write(Channels.newOutputStream(socket), request);
          AgentMessages.write(answers, AgentMessages.read(Channels.newInputStream(socket)));
        } else {
          AgentMessages.write(answers, AgentMessages.failure());
        }
      }
    } catch (IOException | IllegalStateException e) {
      Closer.closeQuietly(socket);
      close(false);
    }
  }

  @Override
  protected void doWriteData(byte[] data, int offset, long length) throws IOException {
    requests.receive(data, offset, (int) length);
  }

  @Override
  protected void doWriteExtendedData(byte[] data, int offset, long length) throws IOException {
    throw new IOException("an agent takes no extended data");
  }

  @Override
  public void handleEof() throws IOException {
    super.handleEof();
    requests.eof();
  }
}
