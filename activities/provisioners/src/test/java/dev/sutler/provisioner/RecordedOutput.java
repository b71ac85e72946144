package dev.sutler.provisioner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.attempt.OutputSink;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.channel.Channel;

/** A sink that keeps everything. */
public final class RecordedOutput implements OutputSink {
  long limit = Long.MAX_VALUE;
  final List<String> notes = new CopyOnWriteArrayList<>();
  private final Map<Channel, ByteArrayOutputStream> channels =
      Map.of(Channel.OUT, new ByteArrayOutputStream(), Channel.ERR, new ByteArrayOutputStream());

  @Override
  public long position(Channel channel) {
    return channels.get(channel).size();
  }

  @Override
  public void write(Channel channel, byte[] bytes, int offset, int length) {
    channels.get(channel).write(bytes, offset, length);
  }

  @Override
  public long limit() {
    return limit;
  }

  @Override
  public void note(String text) {
    notes.add(text);
  }

  public String out() {
    return channels.get(Channel.OUT).toString(UTF_8);
  }

  String err() {
    return channels.get(Channel.ERR).toString(UTF_8);
  }
}
