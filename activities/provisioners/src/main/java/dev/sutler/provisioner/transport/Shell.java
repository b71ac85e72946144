package dev.sutler.provisioner.transport;

import java.io.InputStream;
import java.io.OutputStream;

/**
 * A shell on a machine: a POSIX one that reads commands from its input, or one that runs a given
 * command line. Its streams end or throw when the connection breaks, and when another thread closes
 * it.
 */
public interface Shell extends AutoCloseable {

  /** Its standard input. Bytes may wait for a flush, and closing this is the end of file. */
  OutputStream input();

  /** Its standard output, after whatever the login printed. */
  InputStream output();

  /** The end of what the login has printed to standard error. */
  String errors();

  /** The login that it runs under. */
  HostLogin login();

  /** Ends its input and stops listening to it. Does not block. */
  @Override
  void close();
}
