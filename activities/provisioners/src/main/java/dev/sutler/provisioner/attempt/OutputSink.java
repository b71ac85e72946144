package dev.sutler.provisioner.attempt;

/** Takes an attempt's output, byte for byte and in order. Called by one thread at a time. */
public interface OutputSink {

  /** An output stream. Unless the step captures, both arrive interleaved as {@link #OUT}. */
  enum Channel {
    OUT,
    ERR
  }

  /** How many bytes of the channel this sink already has. Output goes on from there. */
  long position(Channel channel);

  /** The most bytes that a channel may have. A command that prints more is ended, and fails. */
  default long limit() {
    return 1L << 30;
  }

  /** Takes the next bytes. It may block, which slows the reading and not the command. */
  void write(Channel channel, byte[] bytes, int offset, int length);

  /** Tells the user what Sutler itself is doing, such as reconnecting. */
  void note(String text);

  /** Hears how far an upload has come, at most about once a second. */
  default void uploaded(long sent, long total) {}
}
