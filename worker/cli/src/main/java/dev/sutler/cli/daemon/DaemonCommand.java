package dev.sutler.cli.daemon;

import dev.sutler.cli.terminal.Interrupts;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Tty;
import dev.sutler.cli.terminal.WindowSize;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One command in the daemon, whose streams and signals are those of the user's process. */
final class DaemonCommand implements Interrupts, LogPosition {

  private static final Logger LOG = LoggerFactory.getLogger(DaemonCommand.class);

  private final DaemonProtocol connection;
  private final Thread thread = Thread.currentThread();
  private final BlockingQueue<ByteBuffer> input = new LinkedBlockingQueue<>();
  private volatile Runnable onInterrupt = () -> {};
  private volatile Consumer<WindowSize> onResize = window -> {};
  private volatile boolean ended;

  /** The thread whose lines the client would hold back anyway, and that go in one frame. */
  private volatile @Nullable Thread gathering;

  private final ByteArrayOutputStream gathered = new ByteArrayOutputStream();

  DaemonCommand(DaemonProtocol connection) {
    this.connection = connection;
  }

  void run(Function<Invocation, OptionalInt> commands) {
    try (connection) {
      connection.send(DaemonProtocol.Kind.HELLO);
      Invocation invocation = invocation(connection.receive().words());
      CommandDaemon.background("command-input", this::listen);
      OptionalInt status = commands.apply(invocation);
      ended = true;
      if (status.isPresent()) {
        connection.send(DaemonProtocol.Kind.EXIT, List.of(String.valueOf(status.getAsInt())));
      } else {
        connection.send(DaemonProtocol.Kind.DECLINED);
      }
    } catch (IOException e) {
      LOG.debug("A command's process has gone: {}", e.toString());
    }
  }

  /** Stops the command as the death of its process would: its run, if it has one, goes on. */
  void abandon() {
    try {
      connection.close();
    } catch (IOException e) {
      LOG.debug("A command's socket did not close.", e);
    }
    if (!ended) {
      thread.interrupt();
    }
  }

  @Override
  public void onInterrupt(Runnable handler) {
    onInterrupt = handler;
    sendOrAbandon(DaemonProtocol.Kind.LISTENING, List.of());
  }

  @Override
  public void onResize(Consumer<WindowSize> listener) {
    onResize = listener;
    sendOrAbandon(DaemonProtocol.Kind.DRAWING, List.of());
  }

  @Override
  public void onTerminate(Runnable handler) {
    throw new UnsupportedOperationException(
        "A command that outlives SIGTERM needs a process of its own.");
  }

  @Override
  public Optional<Place> earlier() {
    return Optional.empty();
  }

  @Override
  public void handBackIfLarge(LongSupplier bytes) {
    if (bytes.getAsLong() > LARGEST_DAEMON_INPUT) {
      abandon();
      throw new CancellationException("The command goes on in its own process.");
    }
  }

  @Override
  public void move(Place place, Runnable printing) {
    sendOrAbandon(DaemonProtocol.Kind.HOLD, List.of());
    gathering = Thread.currentThread();
    try {
      printing.run();
    } finally {
      gathering = null;
      sendGathered();
    }
    sendOrAbandon(
        DaemonProtocol.Kind.POSITION, List.of(String.valueOf(place.position()), place.runId()));
  }

  private void sendGathered() {
    try {
      if (gathered.size() > 0) {
        connection.send(DaemonProtocol.Kind.OUT, gathered.toByteArray());
        gathered.reset();
      }
    } catch (IOException e) {
      abandon();
    }
  }

  private Invocation invocation(List<String> words) {
    int environmentStart = 3 + Integer.parseInt(words.get(2));
    Map<String, String> environment = new HashMap<>();
    for (int i = environmentStart; i + 1 < words.size(); i += 2) {
      environment.put(words.get(i), words.get(i + 1));
    }
    return new Invocation(
        words.subList(3, environmentStart),
        Path.of(words.get(0)),
        environment,
        new Input(),
        new Output(DaemonProtocol.Kind.OUT),
        new Output(DaemonProtocol.Kind.ERR),
        Boolean.parseBoolean(words.get(1)),
        this,
        this);
  }

  private void listen() {
    try {
      while (true) {
        DaemonProtocol.Frame frame = connection.receive();
        if (frame.kind() == DaemonProtocol.Kind.INPUT) {
          input.add(ByteBuffer.wrap(frame.bytes()));
        } else if (frame.kind() == DaemonProtocol.Kind.WINDOW) {
          List<String> size = frame.words();
          onResize.accept(
              new WindowSize(Integer.parseInt(size.get(0)), Integer.parseInt(size.get(1))));
        } else {
          onInterrupt.run();
        }
      }
    } catch (IOException e) {
      abandon();
    }
  }

  private void sendOrAbandon(DaemonProtocol.Kind kind, List<String> words) {
    try {
      connection.send(kind, words);
    } catch (IOException e) {
      abandon();
    }
  }

  private final class Output extends OutputStream {
    private final DaemonProtocol.Kind kind;

    Output(DaemonProtocol.Kind kind) {
      this.kind = kind;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (Thread.currentThread().equals(gathering)) {
        if (kind == DaemonProtocol.Kind.OUT) {
          gathered.write(bytes, offset, length);
          return;
        }
        sendGathered();
      }
      connection.send(kind, Arrays.copyOfRange(bytes, offset, offset + length));
    }
  }

  /** Asks for input only when it is wanted, so a command that reads none leaves it for the next. */
  private final class Input extends InputStream implements Tty.Relayed {
    private ByteBuffer held = ByteBuffer.allocate(0);

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
      if (!held.hasRemaining()) {
        sendOrAbandon(DaemonProtocol.Kind.READ, List.of());
        try {
          held = input.take();
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          // No IOException, which would pass for a closed input and so for a "no".
          throw new CancellationException("The command's process has gone.");
        }
      }
      int count = Math.min(length, held.remaining());
      held.get(bytes, offset, count);
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}
