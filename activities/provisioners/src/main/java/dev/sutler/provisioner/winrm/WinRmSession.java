package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A connection with a way to log in on it. For one request at a time. */
sealed interface WinRmSession permits BasicSession, NtlmSession {

  WinRmHttpConnection connection();

  /** Sends an envelope once. The status is 401 if the host refused the credentials. */
  WinRmResponse post(byte[] envelope, Duration limit) throws IOException;

  /** Sends an empty request, which holds no credential, to learn what the host offers. */
  static WinRmResponse greet(
      WinRmAccount account,
      WinRmHttpConnection connection,
      @Nullable String authorization,
      Duration limit)
      throws UnreachableException {
    try {
      return connection.post(authorization, WinRmHttpConnection.SOAP, new byte[0], limit);
    } catch (IOException e) {
      throw FailureExplanations.noGreeting(account);
    }
  }
}
