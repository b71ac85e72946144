package dev.sutler.activities.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.provision.OutputSink.Channel;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Reads one log of an attempt into the sink, up to the line that ends it. */
final class Log implements MarkScanner.Listener {
  private static final int LARGEST_CAPTURE = 1024 * 1024;

  /** The verdict of a log that has passed its sink's limit. */
  static final String FLOODED = "flooded";

  private final OutputSink sink;
  private final Channel channel;
  private final MarkScanner scanner;
  private final String newline;
  private final @Nullable ByteArrayOutputStream captured;

  /** How much of the log has been read; the sink may be further on. */
  private long position;

  private long delivered;
  private @Nullable String verdict;

  /** A log that is captured is read from its start, whatever the sink already has. */
  Log(OutputSink sink, Channel channel, String mark, boolean capture, String newline) {
    this.newline = newline;
    this.sink = sink;
    this.channel = channel;
    this.scanner = new MarkScanner(mark, this);
    this.captured = capture ? new ByteArrayOutputStream() : null;
    this.delivered = sink.position(channel);
    this.position = capture && delivered <= LARGEST_CAPTURE + newline.length() ? 0 : delivered;
  }

  long position() {
    return position;
  }

  /** What the closing line said, once it has been read. */
  @Nullable String verdict() {
    return verdict;
  }

  void accept(byte[] bytes, int offset, int length) {
    scanner.accept(bytes, offset, length);
  }

  @Override
  public void bytes(byte[] bytes, int offset, int length) {
    if (verdict != null) {
      return;
    }
    if (position + length > sink.limit()) {
      verdict = FLOODED;
      return;
    }
    int known = (int) Math.min(length, delivered - position);
    position += length;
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
    if (verdict == null) {
      verdict = text;
    }
  }

  /** The outcome of a command that exited 0 and wrote this log. */
  Outcome success() {
    if (captured == null) {
      return new Outcome.Succeeded(null);
    }
    if (verdict == null) {
      return new Outcome.Failed("the output to capture was lost", null);
    }
    String text = captured.toString(UTF_8);
    int ending = text.endsWith(newline) ? newline.length() : text.endsWith("\n") ? 1 : 0;
    if (position - ending > LARGEST_CAPTURE) {
      return new Outcome.Failed("the output is larger than the 1 MiB that capture can keep", null);
    }
    return new Outcome.Succeeded(text.substring(0, text.length() - ending));
  }
}
