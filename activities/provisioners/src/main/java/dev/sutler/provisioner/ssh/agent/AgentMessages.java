package dev.sutler.provisioner.ssh.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.sshd.agent.SshAgentConstants;

/** The messages of the agent protocol: each is its length, its type and its content. */
public final class AgentMessages {
  private static final int LONGEST = 256 * 1024;

  /** The extension by which ssh tells the agent where it logs in. It can only restrict a key. */
  private static final String SESSION_BIND = "\033\0\0\0\030session-bind@openssh.com";

  private AgentMessages() {}

  /** The next message, without its length. */
  public static byte[] read(InputStream from) throws IOException {
    DataInputStream in = new DataInputStream(from);
    int length = in.readInt();
    if (length < 1 || length > LONGEST) {
      throw new EOFException();
    }
    byte[] message = new byte[length];
    in.readFully(message);
    return message;
  }

  public static void write(OutputStream to, byte[] message) throws IOException {
    to.write(
        ByteBuffer.allocate(Integer.BYTES + message.length)
            .putInt(message.length)
            .put(message)
            .array());
    to.flush();
  }

  /** Whether the request uses the agent's keys, as opposed to adding, removing or locking them. */
  public static boolean onlyUsesKeys(byte[] request) {
    return request[0] == SshAgentConstants.SSH2_AGENTC_REQUEST_IDENTITIES
        || request[0] == SshAgentConstants.SSH2_AGENTC_SIGN_REQUEST
        || new String(request, ISO_8859_1).startsWith(SESSION_BIND);
  }

  public static byte[] failure() {
    return new byte[] {SshAgentConstants.SSH_AGENT_FAILURE};
  }
}
