package dev.sutler.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.cli.terminal.Footer;
import dev.sutler.cli.terminal.Interrupts;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.cli.terminal.WindowSize;
import dev.sutler.server.settings.RemoteSettings;
import dev.sutler.server.settings.Settings;
import dev.sutler.server.settings.SettingsException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The user's side of a command that runs in the {@link CommandDaemon}. It loads as few classes as
 * it can, since loading them is what the daemon saves.
 */
public final class DaemonClient implements Interrupts {

  /** A daemon that is paused, or starved, is done without. */
  private static final long HELLO_MILLIS = 2000;

  private final Invocation invocation;
  private final ReplayableInput input;
  private final List<DaemonProtocol.Frame> held = new ArrayList<>();
  private final AtomicInteger interrupts = new AtomicInteger();
  private LogPosition.@Nullable Place place;
  private boolean holding;
  private boolean printed;
  private boolean drawing;

  private DaemonClient(Invocation invocation) {
    this.invocation = invocation;
    this.input = new ReplayableInput(invocation.in());
  }

  /**
   * Runs the command in its home's worker, and returns its exit status. With no daemon, or one that
   * declines or dies, {@code here} runs it or takes it up.
   */
  public static int run(Invocation invocation, Function<Invocation, Integer> here) {
    DaemonClient client = new DaemonClient(invocation);
    OptionalInt status =
        namesOwnDescriptor(invocation) || namesRemoteWorker(invocation)
            ? OptionalInt.empty()
            : client.runInDaemon();
    if (status.isPresent()) {
      return status.getAsInt();
    }
    if (client.drawing) {
      new Terminal(invocation, false).raw(Footer.ERASE_BELOW);
    }
    if (client.printed && client.place == null) {
      new Terminal(invocation, false)
          .notice("\nError: The local worker stopped while it ran this command. Run it again.");
      return 1;
    }
    return here.apply(
        new Invocation(
            invocation.arguments(),
            invocation.folder(),
            invocation.environment(),
            client.input.replay(),
            invocation.out(),
            invocation.err(),
            invocation.isTerminal(),
            client,
            LogPosition.at(client.place)));
  }

  /**
   * Also tells of each Ctrl-C that the daemon was told of, as it may not have got to act on them.
   */
  @Override
  public void onInterrupt(Runnable handler) {
    invocation.interrupts().onInterrupt(handler);
    for (int missed = interrupts.getAndSet(0); missed > 0; missed--) {
      handler.run();
    }
  }

  @Override
  public void onTerminate(Runnable handler) {
    invocation.interrupts().onTerminate(handler);
  }

  @Override
  public void onResize(Consumer<WindowSize> listener) {
    invocation.interrupts().onResize(listener);
  }

  /** The daemon would decline, as it does if the settings file names one. */
  private static boolean namesRemoteWorker(Invocation invocation) {
    return !invocation.environment().getOrDefault(RemoteSettings.URL, "").isBlank();
  }

  /** Such a path, as from {@code <(...)}, would mean something else in another process. */
  private static boolean namesOwnDescriptor(Invocation invocation) {
    for (String argument : invocation.arguments()) {
      if (argument.contains("/dev/") || argument.contains("/proc/")) {
        return true;
      }
    }
    return false;
  }

  private OptionalInt runInDaemon() {
    try (SocketChannel channel =
        SocketChannel.open(
            UnixDomainSocketAddress.of(
                DaemonProtocol.socketIn(Settings.home(invocation.environment()))))) {
      if (!answersSoon(channel)) {
        return OptionalInt.empty();
      }
      DaemonProtocol connection = new DaemonProtocol(channel);
      connection.receive();
      connection.send(DaemonProtocol.Kind.COMMAND, command());
      return relay(connection);
    } catch (IOException | SettingsException e) {
      return OptionalInt.empty();
    }
  }

  private static boolean answersSoon(SocketChannel channel) throws IOException {
    boolean answered;
    try (Selector selector = Selector.open()) {
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
      answered = selector.select(HELLO_MILLIS) > 0;
    }
    channel.configureBlocking(true);
    return answered;
  }

  private List<String> command() {
    List<String> words = new ArrayList<>();
    words.add(invocation.folder().toString());
    words.add(String.valueOf(invocation.isTerminal()));
    words.add(String.valueOf(invocation.arguments().size()));
    words.addAll(invocation.arguments());
    for (Map.Entry<String, String> variable : invocation.environment().entrySet()) {
      words.add(variable.getKey());
      words.add(variable.getValue());
    }
    return words;
  }

  private OptionalInt relay(DaemonProtocol connection) throws IOException {
    while (true) {
      DaemonProtocol.Frame frame = connection.receive();
      switch (frame.kind()) {
        case OUT, ERR -> held.add(frame);
        case READ ->
            input.readInBackground(bytes -> trySend(connection, DaemonProtocol.Kind.INPUT, bytes));
        case LISTENING -> invocation.interrupts().onInterrupt(() -> interrupted(connection));
        case DRAWING -> reportWindow(connection);
        case HOLD -> holding = true;
        case POSITION -> moveTo(frame.words());
        case EXIT -> {
          print();
          return OptionalInt.of(Integer.parseInt(frame.words().get(0)));
        }
        default -> {
          return OptionalInt.empty();
        }
      }
      if (!holding) {
        print();
      }
    }
  }

  private void moveTo(List<String> words) {
    if (place == null) {
      // What has been read so far went into the run, and will not be asked for again.
      input.forget();
    }
    place = new LogPosition.Place(words.get(1), Long.parseLong(words.get(0)));
    holding = false;
  }

  private void print() throws IOException {
    for (DaemonProtocol.Frame frame : held) {
      OutputStream stream =
          frame.kind() == DaemonProtocol.Kind.OUT ? invocation.out() : invocation.err();
      stream.write(frame.bytes());
      stream.flush();
      printed |= frame.kind() == DaemonProtocol.Kind.OUT;
    }
    held.clear();
  }

  private void reportWindow(DaemonProtocol connection) {
    drawing = true;
    onResize(
        window ->
            trySend(
                connection,
                DaemonProtocol.Kind.WINDOW,
                (window.columns() + "\0" + window.rows()).getBytes(UTF_8)));
  }

  private void interrupted(DaemonProtocol connection) {
    interrupts.incrementAndGet();
    trySend(connection, DaemonProtocol.Kind.INTERRUPT, new byte[0]);
  }

  private static boolean trySend(
      DaemonProtocol connection, DaemonProtocol.Kind kind, byte[] bytes) {
    try {
      connection.send(kind, bytes);
      return true;
    } catch (IOException daemonHasGone) {
      return false;
    }
  }
}
