package dev.sutler.activities.provision.transport;

import java.io.InputStream;
import java.io.OutputStream;

/** A POSIX shell that reads its commands from its input. */
public interface Shell extends AutoCloseable {

  /** Its standard input. Closing this is the end of file. */
  OutputStream input();

  /** Its standard output, after whatever the login printed. */
  InputStream output();

  /** The end of what the login has printed to standard error. */
  String errors();

  /** The login that it runs under. */
  Login login();

  /** Ends its input and stops listening to it. Kills nothing, and does not block. */
  @Override
  void close();
}
