package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.HttpConnect;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.time.Duration;

/** Sends the password with every request. */
record BasicSession(WinRmAccount account, WinRmHttpConnection connection) implements WinRmSession {

  /** Keeps the password from a host that would not take it, or that is not WinRM at all. */
  static void checkOffered(WinRmAccount account, WinRmHttpConnection connection, Duration limit)
      throws UnreachableException {
    WinRmResponse greeting = WinRmSession.greet(account, connection, null, limit);
    if (greeting.unauthorized()) {
      if (!greeting.challenges().isEmpty() && greeting.challenge("Basic").isEmpty()) {
        throw FailureExplanations.noBasic();
      }
    } else if (greeting.status() / 100 == 3 || greeting.status() == 404) {
      throw FailureExplanations.status(account, greeting.status());
    }
  }

  @Override
  public WinRmResponse post(byte[] envelope, Duration limit) throws IOException {
    String authorization = HttpConnect.basic(account.user() + ":" + account.password());
    return connection.post(authorization, WinRmHttpConnection.SOAP, envelope, limit);
  }
}
