package dev.sutler.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.server.settings.Home;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;

/** Frames on the socket between a command's process and its daemon: a kind, a length, and bytes. */
final class DaemonProtocol implements AutoCloseable {

  private static final int HEADER = 1 + Integer.BYTES;
  private static final Kind[] KINDS = Kind.values();

  private final SocketChannel channel;

  DaemonProtocol(SocketChannel channel) {
    this.channel = channel;
  }

  /** Both ends are always of one build, so these can change freely. */
  enum Kind {
    /** From the daemon: it is awake. Only then is it sent the command. */
    HELLO,
    /** The folder, whether there is a terminal, the arguments and the environment. */
    COMMAND,
    /** The daemon will not run this command. */
    DECLINED,
    OUT,
    ERR,
    /** The daemon wants input, and gets {@link #INPUT}, which is empty at its end. */
    READ,
    INPUT,
    /** The command hears Ctrl-C from now on, as {@link #INTERRUPT}. */
    LISTENING,
    INTERRUPT,
    /** The command wants the window's size from now on, as {@link #WINDOW}: columns and rows. */
    DRAWING,
    WINDOW,
    /** Output is to be held back until the {@link #POSITION} that goes with it. */
    HOLD,
    POSITION,
    EXIT
  }

  @SuppressWarnings("ArrayRecordComponent") // A frame is never compared or kept.
  record Frame(Kind kind, byte[] bytes) {
    List<String> words() {
      return List.of(new String(bytes, UTF_8).split("\0", -1));
    }
  }

  /** One socket for each build, so that a command is never run by other code than its own. */
  static Path socketIn(Home home) {
    StringBuilder jars = new StringBuilder();
    for (String entry : System.getProperty("java.class.path").split(":", -1)) {
      jars.append(Path.of(entry).toAbsolutePath());
    }
    return home.localStack()
        .resolve(Integer.toHexString(jars.toString().hashCode()).concat(".sock"));
  }

  void send(Kind kind) throws IOException {
    send(kind, new byte[0]);
  }

  /** No argument and no environment variable can hold a NUL, which makes it the separator. */
  void send(Kind kind, List<String> words) throws IOException {
    send(kind, String.join("\0", words).getBytes(UTF_8));
  }

  @SuppressWarnings("EnumOrdinal")
  synchronized void send(Kind kind, byte[] bytes) throws IOException {
    ByteBuffer frame =
        ByteBuffer.allocate(HEADER + bytes.length)
            .put((byte) kind.ordinal())
            .putInt(bytes.length)
            .put(bytes)
            .flip();
    while (frame.hasRemaining()) {
      channel.write(frame);
    }
  }

  Frame receive() throws IOException {
    ByteBuffer header = read(HEADER);
    return new Frame(KINDS[header.get(0)], read(header.getInt(1)).array());
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes) < 0) {
        throw new EOFException();
      }
    }
    return bytes;
  }
}
