package dev.sutler.terraform.sandbox;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.sshd.common.channel.Channel;
import org.apache.sshd.common.session.Session;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.channel.ChannelSessionFactory;

/**
 * A session that sends its exit status before the end of its output. OpenSSH's client, once its own
 * input has ended, answers that end by closing the channel, and a later status would be lost.
 */
final class SandboxChannel extends ChannelSession {
  static final ChannelSessionFactory FACTORY =
      new ChannelSessionFactory() {
        @Override
        public Channel createChannel(Session session) {
          return new SandboxChannel();
        }
      };

  private final AtomicBoolean statusSent = new AtomicBoolean();

  @Override
  protected void closeShell(int exitValue, boolean closeImmediately) throws IOException {
    sendExitStatus(exitValue);
    super.closeShell(exitValue, closeImmediately);
  }

  @Override
  protected void sendExitStatus(int exitValue) throws IOException {
    if (!isClosing() && !statusSent.getAndSet(true)) {
      super.sendExitStatus(exitValue);
    }
  }
}
