package dev.sutler.cli;

import dev.sutler.cli.daemon.DaemonClient;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Signals;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;

/** The executable, and the only place where a command meets its process. */
public final class Main {
  // Set by the launcher: the LC_ALL that it replaced, and what only a shell can tell.
  private static final String USER_LOCALE = "SUTLER_USER_LC_ALL";
  private static final String IS_TERMINAL = "sutler.terminal";

  private Main() {}

  /** Runs one command, and exits with its status. */
  public static void main(String[] arguments) {
    nameSelectorProvider();
    System.exit(
        run(
            new Invocation(
                List.of(arguments),
                Path.of("").toAbsolutePath(),
                usersOwn(System.getenv()),
                System.in,
                System.out,
                System.err,
                Boolean.getBoolean(IS_TERMINAL),
                new Signals(),
                LogPosition.NONE)));
  }

  static int run(Invocation invocation) {
    return DaemonClient.run(invocation, Main::runHere);
  }

  /**
   * Java would otherwise open every jar to look for another, which is a third of a command's time.
   */
  private static void nameSelectorProvider() {
    String usual = "sun.nio.ch.EPollSelectorProvider";
    if (Class.forName(Object.class.getModule(), usual) != null) {
      System.getProperties().putIfAbsent("java.nio.channels.spi.SelectorProvider", usual);
    }
  }

  private static int runHere(Invocation invocation) {
    // gRPC would print its own stack traces there whenever a server restarts.
    LogManager.getLogManager().reset();
    return Cli.run(invocation);
  }

  /** The environment as it was before the launcher chose a UTF-8 locale for the JVM. */
  static Map<String, String> usersOwn(Map<String, String> environment) {
    Map<String, String> own = new HashMap<>(environment);
    String locale = own.remove(USER_LOCALE);
    if (locale != null) {
      own.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    return own;
  }
}
