package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Login;
import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A shell on the worker. Its environment is a PATH for Sutler's own scripts, and nothing else. */
final class LocalShell implements Shell {
  private static final String PATH =
      "/usr/bin:/bin:/usr/sbin:/sbin:" + System.getenv().getOrDefault("PATH", "/usr/local/bin");

  private enum Worker implements Login {
    INSTANCE;

    @Override
    public Pins pins() {
      return Pins.NONE;
    }

    @Override
    public void retire() {
      // Local commands have the worker's own user and groups for as long as it runs.
    }
  }

  private final Process process;

  private LocalShell(Process process) {
    this.process = process;
  }

  static Shell start() throws UnreachableException {
    try {
      return new LocalShell(builder("/bin/sh").start());
    } catch (IOException e) {
      throw UnreachableException.notYet(
          "the worker cannot start /bin/sh: " + e.getMessage(),
          "Check the worker's limits on processes and open files.");
    }
  }

  /** How each of Sutler's own processes starts on the worker. */
  static ProcessBuilder builder(String... command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().put("PATH", PATH);
    return builder;
  }

  @Override
  public OutputStream input() {
    return process.getOutputStream();
  }

  @Override
  public InputStream output() {
    return process.getInputStream();
  }

  @Override
  public String errors() {
    return "";
  }

  @Override
  public Login login() {
    return Worker.INSTANCE;
  }

  @Override
  public void close() {
    Background.run(
        () -> {
          try (InputStream output = output()) {
            input().close();
          } catch (IOException e) {
            // The shell has gone already.
          }
        });
  }
}
