package dev.sutler.provisioner.upload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.provisioner.attempt.OutputSink;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.common.channel.Channel;
import org.junit.jupiter.api.Test;

class UploadMeterTest implements OutputSink {
  private final List<String> reports = new ArrayList<>();
  private long now;

  @Test
  void reportsOnceASecondAndAtTheEnd() {
    send(250);

    assertThat(reports).containsExactly("101/250", "201/250", "250/250");
  }

  @Test
  void aShortUploadReportsNothing() {
    send(90);

    assertThat(reports).isEmpty();
  }

  private void send(int pieces) {
    UploadMeter meter = new UploadMeter(this, () -> pieces, () -> now);
    for (int piece = 0; piece < pieces; piece++) {
      meter.accept(1);
      now += Duration.ofMillis(10).toNanos();
    }
  }

  @Override
  public void uploaded(long sent, long total) {
    reports.add(sent + "/" + total);
  }

  @Override
  public long position(Channel channel) {
    return 0;
  }

  @Override
  public void write(Channel channel, byte[] bytes, int offset, int length) {}

  @Override
  public void note(String text) {}
}
