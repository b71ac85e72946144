package dev.sutler.provisioner.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.HostMessage.Notice;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.MessageScanner;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.TailBuffer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with one shell: requests go in, and messages come out with plain bytes between
 * them. For one thread, except that any may close it.
 */
final class ShellConversation implements AttemptPoller, AutoCloseable {

  /** Takes the plain bytes. */
  interface Receiver {
    void accept(byte[] bytes, int offset, int length);
  }

  private sealed interface Part {}

  private record Line(HostMessage message) implements Part {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and copying would slow the output.
  private record Bytes(byte[] bytes, int offset, int length) implements Part {}

  private static final byte[] END = new byte[0];
  private static final Duration FINAL_OUTPUT_WAIT = Duration.ofSeconds(2);

  private final Shell shell;
  private final HostDialect dialect;
  private final String mark = UUID.randomUUID().toString();
  private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(4);
  private final Queue<Part> parts = new ArrayDeque<>();
  private final TailBuffer remarks = new TailBuffer();
  private final MessageScanner scanner;
  private final Future<Boolean> reader;
  private volatile boolean ended;
  private boolean inputClosed;

  /** The requests sent and not yet begun. While there are any, messages are an earlier one's. */
  private int unacknowledged;

  /** The log whose bytes are arriving. */
  private @Nullable LogReader arriving;

  private boolean used;
  private boolean elevated;
  private volatile @Nullable ShellConversation companion;
  private Runnable onBegin = () -> {};

  ShellConversation(Shell shell, HostDialect dialect) {
    this.dialect = dialect;
    this.shell = shell;
    this.scanner =
        new MessageScanner(
            mark,
            new MessageScanner.Listener() {
              @Override
              public void bytes(byte[] bytes, int offset, int length) {
                parts.add(new Bytes(bytes, offset, length));
              }

              @Override
              public void line(String text) {
                parts.add(new Line(HostMessage.parse(text)));
              }
            });
    // A stream's read can be neither timed nor, for a process, interrupted; a queue's can.
    this.reader = BackgroundThreads.call(this::read);
  }

  private boolean read() throws InterruptedException {
    byte[] buffer = new byte[32 * 1024];
    try {
      for (int count; (count = shell.output().read(buffer)) >= 0; ) {
        if (count > 0) {
          chunks.put(Arrays.copyOf(buffer, count));
        }
      }
      return true;
    } catch (IOException e) {
      return false;
    } finally {
      if (!ended) {
        chunks.put(END);
      }
    }
  }

  HostLogin login() {
    return shell.login();
  }

  /** The shell runs none of a request unless all of it arrives. */
  void send(HostRequest request) throws InterruptedException {
    if (request.isAcknowledged()) {
      unacknowledged++;
      arriving = null;
    }
    write(dialect.encode(request, mark, !used));
    used |= !(request instanceof HostRequest.Handshake);
  }

  /** Sends a line that the shell waits for. What it has said so far is dealt with. */
  void reply(String line) throws InterruptedException {
    remarks.clear();
    write(line + "\n");
  }

  /** From now on the end of sudo is only the end of the shell, which the stream's own end tells. */
  void noteElevated() {
    elevated = true;
  }

  /** Has another conversation, which this one depends on, closed with it. */
  void closeWith(ShellConversation other) {
    companion = other;
  }

  /** Sets what to do on hearing that the latest request has arrived whole and has begun. */
  void onBegin(Runnable action) {
    onBegin = action;
  }

  private void write(String text) throws InterruptedException {
    try {
      shell.input().write(text.getBytes(UTF_8));
      shell.input().flush();
    } catch (IOException e) {
      if (e instanceof InterruptedIOException || e.getCause() instanceof InterruptedException) {
        throw new InterruptedException();
      }
      // A shell that no longer reads has ended, and what it said last is still to be read.
      inputClosed = true;
    }
  }

  OutputStream input() {
    return shell.input();
  }

  /** The next message, however long it takes. Plain bytes are kept as {@link #remarks}. */
  HostMessage next() throws IOException, InterruptedException {
    return next(Duration.ofDays(365));
  }

  HostMessage next(Duration wait) throws IOException, InterruptedException {
    return next(wait, remarks::write);
  }

  /**
   * The next message, or {@code SILENCE} once the wait is over.
   *
   * @throws IOException if the shell or the connection has ended
   */
  HostMessage next(Duration wait, Receiver receiver) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + wait.toNanos();
    while (true) {
      Part part = parts.poll();
      if (part instanceof Bytes plain) {
        receiver.accept(plain.bytes(), plain.offset(), plain.length());
      } else if (part instanceof Line said) {
        if (!handles(said.message())) {
          return said.message();
        }
      } else if (!fill(deadline - System.nanoTime())) {
        return Notice.SILENCE;
      }
    }
  }

  @Override
  public HostMessage poll(Duration pause, LogReader out, @Nullable LogReader err)
      throws IOException, InterruptedException {
    HostMessage message = next(pause, this::receiveLog);
    if (message instanceof HostMessage.LogFollows follows) {
      arriving = follows.channel() == OutputSink.Channel.OUT ? out : err;
    } else if (message instanceof HostMessage.LogChunk chunk) {
      byte[] bytes = chunk.bytes();
      LogReader log = chunk.channel() == OutputSink.Channel.OUT ? out : err;
      if (log != null) {
        log.accept(bytes, 0, bytes.length);
      }
    } else if (message == Notice.LOG_PAUSED) {
      arriving = null;
    } else if (message != Notice.SILENCE) {
      return message;
    } else if (arriving == null) {
      send(new HostRequest.Poll());
    }
    return Notice.SILENCE;
  }

  private void receiveLog(byte[] bytes, int offset, int length) {
    if (arriving != null) {
      arriving.accept(bytes, offset, length);
    }
  }

  private boolean handles(HostMessage message) throws IOException {
    if (message == Notice.BEGUN) {
      unacknowledged--;
      remarks.clear();
      if (unacknowledged == 0) {
        onBegin.run();
      }
    } else if (unacknowledged == 0 && message instanceof HostMessage.Aborted aborted) {
      throw new IOException(aborted.cause());
    } else {
      return unacknowledged > 0 || (elevated && message instanceof HostMessage.SudoEnded);
    }
    return true;
  }

  private boolean fill(long nanos) throws IOException, InterruptedException {
    if (nanos <= 0) {
      return false;
    }
    long wait = inputClosed ? FINAL_OUTPUT_WAIT.toNanos() : nanos;
    byte[] chunk = ended ? END : chunks.poll(wait, TimeUnit.NANOSECONDS);
    if (chunk == null && !inputClosed) {
      return false;
    }
    if (chunk == null || chunk.length == 0) {
      ended = true;
      String said = (remarks() + " " + shell.errors()).strip();
      throw new IOException(
          said.isEmpty() ? "the connection broke" : "the shell ended after saying: " + said);
    }
    scanner.accept(chunk, 0, chunk.length);
    return true;
  }

  /** What the request's commands complained of or, until a request begins, what the login said. */
  String remarks() {
    return remarks.text();
  }

  /** A failure's cause, with the remarks if there are any. */
  String explain(String cause) {
    return remarks().isEmpty() ? cause : cause + " (" + remarks() + ")";
  }

  @Override
  public void close() {
    ended = true;
    shell.close();
    reader.cancel(true);
    chunks.clear();
    chunks.offer(END);
    ShellConversation other = companion;
    if (other != null) {
      other.close();
    }
  }
}
