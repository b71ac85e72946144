package dev.sutler.activities.winrm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.provision.transport.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;

/** Sends the password with every request. */
record BasicSession(Account account, Wire wire) implements Session {

  /** Keeps the password from a host that would not take it, or that is not WinRM at all. */
  static void checkOffered(Account account, Wire wire, Duration limit) throws UnreachableException {
    Response greeting = Session.greet(account, wire, null, limit);
    if (greeting.unauthorized()) {
      if (!greeting.challenges().isEmpty() && greeting.challenge("Basic").isEmpty()) {
        throw Causes.noBasic();
      }
    } else if (greeting.status() / 100 == 3 || greeting.status() == 404) {
      throw Causes.status(account, greeting.status());
    }
  }

  @Override
  public Response post(byte[] envelope, Duration limit) throws IOException {
    byte[] credentials = (account.user() + ":" + account.password()).getBytes(UTF_8);
    return wire.post(
        "Basic " + Base64.getEncoder().encodeToString(credentials), Wire.SOAP, envelope, limit);
  }
}
