package dev.sutler.provisioner.local;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A shell on the worker. Its environment is a PATH for Sutler's own scripts, and nothing else. */
public final class LocalShell implements Shell {
  private static final String PATH =
      "/usr/bin:/bin:/usr/sbin:/sbin:" + System.getenv().getOrDefault("PATH", "/usr/local/bin");

  /** Local commands have the worker's own user and groups for as long as it runs. */
  private static final HostLogin WORKER = new HostLogin() {};

  private final Process process;

  private LocalShell(Process process) {
    this.process = process;
  }

  public static Shell start() throws UnreachableException {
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
  public HostLogin login() {
    return WORKER;
  }

  @Override
  public void close() {
    BackgroundThreads.run(
        () -> {
          try (InputStream output = output()) {
            input().close();
          } catch (IOException e) {
            // The shell has gone already.
          }
        });
  }
}
