package dev.sutler.worker.hosting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.settings.SettingsException;
import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.worker.terminal.Footer;
import dev.sutler.worker.terminal.Interrupts;
import dev.sutler.worker.terminal.Invocation;
import dev.sutler.worker.terminal.Terminal;
import dev.sutler.worker.terminal.Window;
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
 * The user's side of a hosted command. It loads as few classes as it can, since loading them is
 * what hosting saves.
 */
public final class Guest implements Interrupts {

  /** A host that is paused, or starved, is done without. */
  private static final long HELLO_MILLIS = 2000;

  private final Invocation invocation;
  private final KeptInput input;
  private final List<Wire.Frame> held = new ArrayList<>();
  private final AtomicInteger interrupts = new AtomicInteger();
  private Bookmark.@Nullable Place place;
  private boolean holding;
  private boolean printed;
  private boolean drawing;

  private Guest(Invocation invocation) {
    this.invocation = invocation;
    this.input = new KeptInput(invocation.in());
  }

  /**
   * Runs the command in its home's worker, and returns its exit status. With no host, or one that
   * declines or dies, {@code here} runs it or takes it up.
   */
  public static int run(Invocation invocation, Function<Invocation, Integer> here) {
    Guest guest = new Guest(invocation);
    OptionalInt status = namesOwnDescriptor(invocation) ? OptionalInt.empty() : guest.visit();
    if (status.isPresent()) {
      return status.getAsInt();
    }
    if (guest.drawing) {
      new Terminal(invocation, false).raw(Footer.ERASE_BELOW);
    }
    if (guest.printed && guest.place == null) {
      new Terminal(invocation, false)
          .notice("\nError: The local worker stopped while it ran this command. Run it again.");
      return 1;
    }
    return here.apply(
        new Invocation(
            invocation.arguments(),
            invocation.folder(),
            invocation.environment(),
            guest.input.again(),
            invocation.out(),
            invocation.err(),
            invocation.isTerminal(),
            guest,
            Bookmark.at(guest.place)));
  }

  /** Also tells of each Ctrl-C that the host was told of, as it may not have got to act on them. */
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
  public void onResize(Consumer<Window> listener) {
    invocation.interrupts().onResize(listener);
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

  private OptionalInt visit() {
    try (SocketChannel channel =
        SocketChannel.open(
            UnixDomainSocketAddress.of(Wire.socketIn(Settings.home(invocation.environment()))))) {
      if (!answersSoon(channel)) {
        return OptionalInt.empty();
      }
      Wire wire = new Wire(channel);
      wire.receive();
      wire.send(Wire.Kind.COMMAND, command());
      return converse(wire);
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

  private OptionalInt converse(Wire wire) throws IOException {
    while (true) {
      Wire.Frame frame = wire.receive();
      switch (frame.kind()) {
        case OUT, ERR -> held.add(frame);
        case READ -> input.readInBackground(bytes -> sendIfThere(wire, Wire.Kind.INPUT, bytes));
        case LISTENING -> invocation.interrupts().onInterrupt(() -> interrupted(wire));
        case DRAWING -> reportWindow(wire);
        case HOLD -> holding = true;
        case BOOKMARK -> moveTo(frame.words());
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
    place = new Bookmark.Place(words.get(1), Long.parseLong(words.get(0)));
    holding = false;
  }

  private void print() throws IOException {
    for (Wire.Frame frame : held) {
      OutputStream stream = frame.kind() == Wire.Kind.OUT ? invocation.out() : invocation.err();
      stream.write(frame.bytes());
      stream.flush();
      printed |= frame.kind() == Wire.Kind.OUT;
    }
    held.clear();
  }

  private void reportWindow(Wire wire) {
    drawing = true;
    onResize(
        window ->
            sendIfThere(
                wire, Wire.Kind.WINDOW, (window.columns() + "\0" + window.rows()).getBytes(UTF_8)));
  }

  private void interrupted(Wire wire) {
    interrupts.incrementAndGet();
    sendIfThere(wire, Wire.Kind.INTERRUPT, new byte[0]);
  }

  private static boolean sendIfThere(Wire wire, Wire.Kind kind, byte[] bytes) {
    try {
      wire.send(kind, bytes);
      return true;
    } catch (IOException hostHasGone) {
      return false;
    }
  }
}
