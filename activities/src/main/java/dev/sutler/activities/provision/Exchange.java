package dev.sutler.activities.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.provision.transport.Login;
import dev.sutler.activities.provision.transport.Shell;
import dev.sutler.activities.provision.transport.Tail;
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

/**
 * A conversation with one shell: scripts go in, and events come out with plain bytes between them.
 * For one thread, except that any may close it.
 */
final class Exchange implements AutoCloseable {

  /** Takes the plain bytes. */
  interface Receiver {
    void accept(byte[] bytes, int offset, int length);
  }

  private sealed interface Part {}

  private record Said(Event event) implements Part {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and copying would slow the output.
  private record Bytes(byte[] bytes, int offset, int length) implements Part {}

  private static final byte[] END = new byte[0];
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Shell shell;
  private final Dialect dialect;
  private final String mark = UUID.randomUUID().toString();
  private final BlockingQueue<byte[]> chunks = new ArrayBlockingQueue<>(4);
  private final Queue<Part> parts = new ArrayDeque<>();
  private final Tail remarks = new Tail();
  private final MarkScanner scanner;
  private final Future<Boolean> reader;
  private volatile boolean ended;
  private boolean deaf;

  /** The scripts sent and not yet begun. While there are any, events are an earlier one's. */
  private int waiting;

  private boolean used;
  private Runnable onBegin = () -> {};

  Exchange(Shell shell, Dialect dialect) {
    this.dialect = dialect;
    this.shell = shell;
    this.scanner =
        new MarkScanner(
            mark,
            new MarkScanner.Listener() {
              @Override
              public void bytes(byte[] bytes, int offset, int length) {
                parts.add(new Bytes(bytes, offset, length));
              }

              @Override
              public void line(String text) {
                parts.add(new Said(Event.parse(text)));
              }
            });
    // A stream's read can be neither timed nor, for a process, interrupted; a queue's can.
    this.reader = Background.call(this::read);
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

  Login login() {
    return shell.login();
  }

  String mark() {
    return mark;
  }

  /** Sends a script. The shell runs none of it unless all of it arrives. */
  void run(String script) throws InterruptedException {
    waiting++;
    send(dialect.frame(mark, script, !used));
    used = true;
  }

  /** Sets what to do on hearing that the script has arrived whole and has begun. */
  void onBegin(Runnable action) {
    onBegin = action;
  }

  void send(String text) throws InterruptedException {
    try {
      shell.input().write(text.getBytes(UTF_8));
      shell.input().flush();
    } catch (IOException e) {
      if (e instanceof InterruptedIOException || e.getCause() instanceof InterruptedException) {
        throw new InterruptedException();
      }
      // A shell that no longer reads has ended, and what it said last is still to be read.
      deaf = true;
    }
  }

  OutputStream input() {
    return shell.input();
  }

  /** The next event, however long it takes. Plain bytes are kept as {@link #remarks}. */
  Event next() throws IOException, InterruptedException {
    return next(Duration.ofDays(365));
  }

  Event next(Duration wait) throws IOException, InterruptedException {
    return next(wait, remarks::write);
  }

  /**
   * The next event, or {@link Event#SILENCE} once the wait is over.
   *
   * @throws IOException if the shell or the connection has ended
   */
  Event next(Duration wait, Receiver receiver) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + wait.toNanos();
    while (true) {
      Part part = parts.poll();
      if (part instanceof Bytes plain) {
        receiver.accept(plain.bytes(), plain.offset(), plain.length());
      } else if (part instanceof Said said) {
        if (!handles(said.event())) {
          return said.event();
        }
      } else if (!fill(deadline - System.nanoTime())) {
        return Event.SILENCE;
      }
    }
  }

  private boolean handles(Event event) throws IOException {
    if (event.is("begin")) {
      waiting--;
      remarks.clear();
      onBegin.run();
    } else if (event.is("outdated")) {
      shell.login().retire();
    } else if (waiting == 0 && event.is("error")) {
      throw new IOException(event.detail());
    } else {
      return waiting > 0;
    }
    return true;
  }

  private boolean fill(long nanos) throws IOException, InterruptedException {
    if (nanos <= 0) {
      return false;
    }
    long wait = deaf ? LAST_WORDS.toNanos() : nanos;
    byte[] chunk = ended ? END : chunks.poll(wait, TimeUnit.NANOSECONDS);
    if (chunk == null && !deaf) {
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

  /** What the script's commands complained of or, until a script begins, what the login said. */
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
  }
}
