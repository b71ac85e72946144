package dev.sutler.worker.hosting;

import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.worker.terminal.Interrupts;
import dev.sutler.worker.terminal.Invocation;
import dev.sutler.worker.terminal.Tty;
import dev.sutler.worker.terminal.Window;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One command in its host, whose streams and signals are those of the user's process. */
final class HostedCommand implements Interrupts, Bookmark {

  private static final Logger LOG = LoggerFactory.getLogger(HostedCommand.class);

  private final Wire wire;
  private final Thread thread = Thread.currentThread();
  private final BlockingQueue<ByteBuffer> input = new LinkedBlockingQueue<>();
  private volatile Runnable onInterrupt = () -> {};
  private volatile Consumer<Window> onResize = window -> {};
  private volatile boolean ended;

  HostedCommand(Wire wire) {
    this.wire = wire;
  }

  void run(Function<Invocation, OptionalInt> commands) {
    try (wire) {
      wire.send(Wire.Kind.HELLO);
      Invocation invocation = invocation(wire.receive().words());
      Host.background("command-input", this::listen);
      OptionalInt status = commands.apply(invocation);
      ended = true;
      if (status.isPresent()) {
        wire.send(Wire.Kind.EXIT, List.of(String.valueOf(status.getAsInt())));
      } else {
        wire.send(Wire.Kind.DECLINED);
      }
    } catch (IOException e) {
      LOG.debug("A command's process has gone: {}", e.toString());
    }
  }

  /** Stops the command as the death of its process would: its run, if it has one, goes on. */
  void abandon() {
    try {
      wire.close();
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
    tell(Wire.Kind.LISTENING, List.of());
  }

  @Override
  public void onResize(Consumer<Window> listener) {
    onResize = listener;
    tell(Wire.Kind.DRAWING, List.of());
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
  public void move(Place place, Runnable printing) {
    tell(Wire.Kind.HOLD, List.of());
    printing.run();
    tell(Wire.Kind.BOOKMARK, List.of(String.valueOf(place.position()), place.runId()));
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
        new Output(Wire.Kind.OUT),
        new Output(Wire.Kind.ERR),
        Boolean.parseBoolean(words.get(1)),
        this,
        this);
  }

  private void listen() {
    try {
      while (true) {
        Wire.Frame frame = wire.receive();
        if (frame.kind() == Wire.Kind.INPUT) {
          input.add(ByteBuffer.wrap(frame.bytes()));
        } else if (frame.kind() == Wire.Kind.WINDOW) {
          List<String> size = frame.words();
          onResize.accept(new Window(Integer.parseInt(size.get(0)), Integer.parseInt(size.get(1))));
        } else {
          onInterrupt.run();
        }
      }
    } catch (IOException e) {
      abandon();
    }
  }

  private void tell(Wire.Kind kind, List<String> words) {
    try {
      wire.send(kind, words);
    } catch (IOException e) {
      abandon();
    }
  }

  private final class Output extends OutputStream {
    private final Wire.Kind kind;

    Output(Wire.Kind kind) {
      this.kind = kind;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      wire.send(kind, Arrays.copyOfRange(bytes, offset, offset + length));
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
        tell(Wire.Kind.READ, List.of());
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
