package dev.sutler.terraform.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.sshd.server.Environment;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.AbstractCommandSupport;

/** One command in a sandbox. As under OpenSSH, a closed session closes its pipes and no more. */
final class SandboxCommand extends AbstractCommandSupport {
  private static final int CANNOT_RUN = 126;

  private final Path home;

  SandboxCommand(String command, Path home) {
    super(command, null);
    this.home = home;
  }

  @Override
  public void run() {
    ProcessBuilder builder = new ProcessBuilder(words()).directory(home.toFile());
    builder.environment().remove("CLASSPATH");
    builder.environment().put("HOME", home.toString());
    builder.environment().put("SHELL", "/bin/sh");
    try {
      Process process = builder.start();
      pump(getInputStream(), process.getOutputStream(), true);
      Thread output = pump(process.getInputStream(), getOutputStream(), false);
      Thread errors = pump(process.getErrorStream(), getErrorStream(), false);
      output.join();
      errors.join();
      onExit(process.waitFor());
    } catch (IOException e) {
      onExit(CANNOT_RUN, String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Java cannot make a terminal, so script(1) makes one for a session that asked. */
  private List<String> words() {
    if (!getEnvironment().getEnv().containsKey(Environment.ENV_TERM)) {
      return List.of("/bin/sh", "-c", getCommand());
    }
    String script =
        System.getProperty("os.name").equals("Linux")
            ? "exec script -qefc \"$0\" /dev/null"
            : "exec script -q /dev/null /bin/sh -c \"$0\"";
    return List.of("/bin/sh", "-c", script, getCommand());
  }

  private static Thread pump(InputStream from, OutputStream to, boolean passEnd) {
    Thread thread =
        new Thread(
            () -> {
              byte[] buffer = new byte[32 * 1024];
              try (from;
                  OutputStream closing = passEnd ? to : null) {
                for (int count; (count = from.read(buffer)) >= 0; ) {
                  to.write(buffer, 0, count);
                  to.flush();
                }
              } catch (IOException e) {
                // One side has gone, which closing tells the other.
              }
            });
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  @Override
  public void destroy(ChannelSession channel) throws Exception {
    getInputStream().close();
    super.destroy(channel);
  }
}
