package dev.sutler.activities.ssh;

import dev.sutler.activities.provision.transport.Background;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** Asks an agent over its socket, anew for each request, so that there is nothing to close. */
final class AgentClient extends AbstractAgentProxy {
  /** Long enough for a user to touch a security key. */
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(25);

  private static final int LONGEST_ANSWER = 256 * 1024;

  private final Agent agent;

  AgentClient(Agent agent) {
    super(null);
    this.agent = agent;
  }

  @Override
  protected Buffer request(Buffer question) throws IOException {
    try (SocketChannel socket = agent.connect()) {
      Runnable cancel = Background.after(ANSWER_LIMIT, () -> Splice.close(socket));
      try {
        Channels.newOutputStream(socket).write(question.getCompactData());
        DataInputStream in = new DataInputStream(Channels.newInputStream(socket));
        int length = in.readInt();
        if (length < 1 || length > LONGEST_ANSWER) {
          throw new EOFException();
        }
        byte[] answer = new byte[length];
        in.readFully(answer);
        return new ByteArrayBuffer(answer);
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
