package dev.sutler.activities.ssh;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.SocketChannel;
import java.util.List;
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

/** Carries a host's requests to the agent, unread, so that the agent's own limits on a key hold. */
final class AgentChannel extends AbstractServerChannel {

  /** Set on the sessions whose host may use the agent. Any other host is refused. */
  static final AttributeKey<Agent> FORWARDED = new AttributeKey<>();

  static final ChannelFactory FACTORY =
      new ChannelFactory() {
        @Override
        public String getName() {
          return "auth-agent@openssh.com";
        }

        @Override
        public @Nullable Channel createChannel(Session session) {
          Agent agent = session.getAttribute(FORWARDED);
          return agent == null ? null : new AgentChannel(agent);
        }
      };

  private final Agent agent;
  private final ChannelPipedInputStream requests =
      new ChannelPipedInputStream(this, getLocalWindow());

  private AgentChannel(Agent agent) {
    super("", List.of(), null);
    this.agent = agent;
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
    addCloseFutureListener(closed -> requests.eof());
    OutputStream answers =
        new ChannelOutputStream(
            this, getRemoteWindow(), log, SshConstants.SSH_MSG_CHANNEL_DATA, true);
    Splice.join(new Pipe(requests, answers, () -> close(false)), Pipe.of(socket));
    return super.doInit(buffer);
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
