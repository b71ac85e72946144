package dev.sutler.provisioner.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.attempt.OutputSink.Channel;
import dev.sutler.provisioner.protocol.MessageScanner;
import dev.sutler.provisioner.protocol.Verdict;
import dev.sutler.provisioner.transport.TailBuffer;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Reads one log of an attempt into the sink, up to the line that ends it. */
public final class LogReader implements MessageScanner.Listener {
  private static final int LARGEST_CAPTURE = 1024 * 1024;

  /** The verdict of a log that has passed its sink's limit. */
  static final Verdict TOO_LONG =
      new Verdict.Failed("its output passed the limit of 1 GiB; send it to a file");

  private final OutputSink sink;
  private final Channel channel;
  private final MessageScanner scanner;
  private final String newline;
  private final @Nullable ByteArrayOutputStream captured;
  private final TailBuffer tail = new TailBuffer();

  /** How much of the log has been read; the sink may be further on. */
  private long position;

  private long delivered;
  private @Nullable Verdict verdict;

  /** A log that is captured is read from its start, whatever the sink already has. */
  LogReader(OutputSink sink, Channel channel, String mark, boolean capture, String newline) {
    this.newline = newline;
    this.sink = sink;
    this.channel = channel;
    this.scanner = new MessageScanner(mark, this);
    this.captured = capture ? new ByteArrayOutputStream() : null;
    this.delivered = sink.position(channel);
    this.position = capture && delivered <= LARGEST_CAPTURE + newline.length() ? 0 : delivered;
  }

  long position() {
    return position;
  }

  /** What the closing line said, once it has been read. */
  @Nullable Verdict verdict() {
    return verdict;
  }

  /** The end of what has been read, as one line. */
  String tail() {
    return tail.text();
  }

  public void accept(byte[] bytes, int offset, int length) {
    scanner.accept(bytes, offset, length);
  }

  @Override
  public void bytes(byte[] bytes, int offset, int length) {
    if (verdict != null) {
      return;
    }
    if (position + length > sink.limit()) {
      verdict = TOO_LONG;
      return;
    }
    int known = (int) Math.min(length, delivered - position);
    position += length;
    tail.write(bytes, offset, length);
    if (captured != null && position <= LARGEST_CAPTURE + newline.length()) {
      captured.write(bytes, offset, length);
    }
    if (known < length) {
      sink.write(channel, bytes, offset + known, length - known);
      delivered = position;
    }
  }

  @Override
  public void line(String text) {
    close(Verdict.parse(text));
  }

  /** Ends the log with this verdict, unless it has ended. */
  void close(Verdict last) {
    if (verdict == null) {
      verdict = last;
    }
  }

  /** The outcome of a command that exited 0 and wrote this log. */
  AttemptOutcome success() {
    if (captured == null) {
      return new AttemptOutcome.Succeeded(null);
    }
    if (verdict == null) {
      return new AttemptOutcome.Failed("the output to capture was lost", null);
    }
    String text = captured.toString(UTF_8);
    int ending = text.endsWith(newline) ? newline.length() : text.endsWith("\n") ? 1 : 0;
    if (position - ending > LARGEST_CAPTURE) {
      return new AttemptOutcome.Failed(
          "the output is larger than the 1 MiB that capture can keep", null);
    }
    return new AttemptOutcome.Succeeded(text.substring(0, text.length() - ending));
  }
}
