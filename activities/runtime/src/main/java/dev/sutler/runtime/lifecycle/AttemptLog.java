package dev.sutler.runtime.lifecycle;

import dev.sutler.base.masking.LineBuffer;
import dev.sutler.base.masking.Masker;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.runtime.document.LogEntry;
import dev.sutler.runtime.document.Milestone;
import dev.sutler.runtime.document.Milestone.What;
import dev.sutler.runtime.document.OutputCursor;
import dev.sutler.store.sql.StoreException;
import java.time.Instant;
import org.apache.sshd.common.channel.Channel;

/**
 * Takes an attempt's output into the run's log. Lines are stored together with how far they reach,
 * so that after a crash the output goes on with no gap and no repeat.
 */
final class AttemptLog implements OutputSink {

  private static final int TAIL_LINES = 15;
  private static final int TAIL_CHARACTERS = 1500;

  private final StepContext context;
  private final Masker masker;
  private final LineBuffer out;
  private final LineBuffer err;
  private final boolean outIsSecret;
  private String tail;

  /** Standard output that becomes a sensitive capture is left out: no masker knows it yet. */
  AttemptLog(StepContext context, Masker masker, boolean outIsSecret) {
    OutputCursor cursor =
        context.writer().lookUp(tables -> tables.attempts().output(context.ref()));
    this.context = context;
    this.masker = masker;
    this.out = new LineBuffer(masker, cursor.out());
    this.err = new LineBuffer(masker, cursor.err());
    this.outIsSecret = outIsSecret;
    this.tail = cursor.tail();
  }

  @Override
  public long position(Channel channel) {
    return buffer(channel).taken();
  }

  @Override
  public void write(Channel channel, byte[] bytes, int offset, int length) {
    if (channel != Channel.OUT || !outIsSecret) {
      store(buffer(channel).add(bytes, offset, length));
    }
  }

  @Override
  public void note(String text) {
    context.writer().write(transaction -> context.progress(transaction, masker.safe(text)));
  }

  @Override
  public void uploaded(long sent, long total) {
    Milestone milestone = context.ofAttempt(What.UPLOADING).withBytes(sent, total);
    try {
      context.writer().write(transaction -> context.progress(transaction, "", milestone));
    } catch (StoreException.Unavailable e) {
      // An upload is not broken off for the sake of its bar.
    }
  }

  /** Stores the lines that had no newline, and gives the end of the output. */
  String finish() {
    store(out.finish() + err.finish());
    return tail;
  }

  private LineBuffer buffer(Channel channel) {
    return channel == Channel.OUT ? out : err;
  }

  private void store(String lines) {
    if (lines.isEmpty()) {
      return;
    }
    String text = lines.substring(0, lines.length() - 1);
    tail = endOf(tail.isEmpty() ? text : tail + "\n" + text);
    String address = masker.safe(context.operation().address().toString());
    LogEntry output =
        new LogEntry(
            Instant.now(),
            LogEntry.Kind.OUTPUT,
            address,
            context.planned().provisioner(),
            text,
            null);
    OutputCursor cursor = new OutputCursor(out.released(), err.released(), tail);
    context
        .writer()
        .write(
            transaction -> {
              transaction.tables().logs().add(transaction.author().runId(), output);
              transaction.tables().attempts().saveOutput(context.ref(), cursor);
            });
  }

  static String endOf(String text) {
    int start = text.length();
    for (int lines = 0; lines < TAIL_LINES && start >= 0; lines++) {
      start = text.lastIndexOf('\n', start - 1);
    }
    int cut = Math.max(start + 1, text.length() - TAIL_CHARACTERS);
    return text.substring(
        cut < text.length() && Character.isLowSurrogate(text.charAt(cut)) ? cut + 1 : cut);
  }
}
