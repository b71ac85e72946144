package dev.sutler.activities.winrm;

import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A connection with a way to log in on it. For one request at a time. */
sealed interface Session permits BasicSession, NtlmSession {

  Wire wire();

  /** Sends an envelope once. The status is 401 if the host refused the credentials. */
  Response post(byte[] envelope, Duration limit) throws IOException;

  /** Sends an empty request, which holds no credential, to learn what the host offers. */
  static Response greet(Account account, Wire wire, @Nullable String authorization, Duration limit)
      throws UnreachableException {
    try {
      return wire.post(authorization, Wire.SOAP, new byte[0], limit);
    } catch (IOException e) {
      throw Causes.noGreeting(account);
    }
  }
}
