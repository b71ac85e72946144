package dev.sutler.provisioner.upload;

import dev.sutler.provisioner.attempt.OutputSink;
import java.time.Duration;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Counts the bytes of one sending, and reports seldom, as each report is a write to the store. */
final class UploadMeter implements LongConsumer {
  private static final long SHORTEST_PAUSE = Duration.ofSeconds(1).toNanos();

  /** The pause grows with the time taken, so an upload of an hour makes some 300 reports. */
  private static final int PAUSES_PER_TIME_TAKEN = 60;

  private final OutputSink output;
  private final LongSupplier size;
  private final LongSupplier nanoTime;
  private long began;
  private long due;
  private long sent;
  private long total = -1;

  /** The size, for which a folder has to be walked, is not asked for if the upload is short. */
  UploadMeter(OutputSink output, LongSupplier size, LongSupplier nanoTime) {
    this.output = output;
    this.size = size;
    this.nanoTime = nanoTime;
  }

  @Override
  public void accept(long bytes) {
    long now = nanoTime.getAsLong();
    if (sent == 0) {
      began = now;
      due = now + SHORTEST_PAUSE;
    }
    sent += bytes;
    if (bytes > 0 && (now - due >= 0 || sent == total)) {
      total = total < 0 ? size.getAsLong() : total;
      due = now + Math.max(SHORTEST_PAUSE, (now - began) / PAUSES_PER_TIME_TAKEN);
      output.uploaded(sent, Math.max(sent, total));
    }
  }
}
