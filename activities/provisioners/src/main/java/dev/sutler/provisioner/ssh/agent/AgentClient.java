package dev.sutler.provisioner.ssh.agent;

import dev.sutler.provisioner.transport.BackgroundThreads;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.apache.hc.core5.io.Closer;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** Asks an agent over its socket, anew for each request, so that there is nothing to close. */
final class AgentClient extends AbstractAgentProxy {
  /** Long enough for a user to touch a security key. */
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(25);

  private final SshAgent agent;

  AgentClient(SshAgent agent) {
    super(null);
    this.agent = agent;
  }

  @Override
  protected Buffer request(Buffer question) throws IOException {
    try (SocketChannel socket = agent.connect()) {
      Runnable cancel = BackgroundThreads.after(ANSWER_LIMIT, () -> Closer.closeQuietly(socket));
      try {
        Channels.newOutputStream(socket).write(question.getCompactData());
        return new ByteArrayBuffer(AgentMessages.read(Channels.newInputStream(socket)));
      } catch (IOException e) {
        throw new IOException(
            "what listens at " + agent.socket() + " does not answer as an agent", e);
      } finally {
        cancel.run();
      }
    }
  }

  @Override
  public boolean isOpen() {
    return true;
  }
}
