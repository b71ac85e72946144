package dev.sutler.activities.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.sshd.common.channel.Channel;

/** A sink that keeps everything. */
final class Recording implements OutputSink {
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

  String out() {
    return channels.get(Channel.OUT).toString(UTF_8);
  }

  String err() {
    return channels.get(Channel.ERR).toString(UTF_8);
  }
}
