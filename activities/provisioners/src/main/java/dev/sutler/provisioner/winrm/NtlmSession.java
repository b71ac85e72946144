package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.winrm.ntlm.NtlmChallenge;
import dev.sutler.provisioner.winrm.ntlm.NtlmLogin;
import dev.sutler.provisioner.winrm.ntlm.NtlmSeal;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.IOException;
import java.net.ProtocolException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Logs a connection in by NTLMv2. Under HTTPS the login is bound to the host's certificate; over
 * HTTP every message is sealed, as Windows demands by default.
 */
final class NtlmSession implements WinRmSession {
  private static final String SCHEME = "Negotiate";

  private final WinRmHttpConnection connection;
  private final NtlmSeal seal;

  /** The last message of the login, until it has been sent. */
  private @Nullable String proof;

  private NtlmSession(WinRmHttpConnection connection, NtlmSeal seal, String proof) {
    this.connection = connection;
    this.seal = seal;
    this.proof = proof;
  }

  /** Fetches the host's challenge. The first request answers it. */
  static NtlmSession begin(WinRmAccount account, WinRmHttpConnection connection, Duration limit)
      throws IOException {
    WinRmResponse greeting =
        WinRmSession.greet(account, connection, header(NtlmLogin.negotiate()), limit);
    if (!greeting.unauthorized()) {
      throw FailureExplanations.status(account, greeting.status());
    }
    String token =
        greeting
            .challenge(SCHEME)
            .filter(text -> !text.isEmpty())
            .orElseThrow(FailureExplanations::noNtlm);
    NtlmLogin login = new NtlmLogin(account, NtlmChallenge.parse(token), new SecureRandom());
    return new NtlmSession(
        connection, login.seal(), header(login.authenticate(connection.certificate())));
  }

  @Override
  public WinRmHttpConnection connection() {
    return connection;
  }

  @Override
  public WinRmResponse post(byte[] envelope, Duration limit) throws IOException {
    String authorization = proof;
    proof = null;
    if (connection.certificate() != null) {
      return connection.post(authorization, WinRmHttpConnection.SOAP, envelope, limit);
    }
    if (authorization != null) {
      // Nothing sealed can be read before the login is complete, so it ends on an empty request.
      WinRmResponse verdict =
          connection.post(authorization, WinRmHttpConnection.SOAP, new byte[0], limit);
      if (verdict.status() != 200) {
        return unsealed(verdict);
      }
    }
    WinRmResponse response =
        connection.post(null, SealedBody.TYPE, SealedBody.wrap(seal, envelope), limit);
    return SealedBody.isType(response.contentType())
        ? response.withBody(SealedBody.unwrap(seal, response.body()))
        : unsealed(response);
  }

  /** Anyone on the way could have written such a body, and the two ends may be out of step now. */
  private WinRmResponse unsealed(WinRmResponse response) throws ProtocolException {
    connection.close();
    if (response.status() == 200) {
      throw new ProtocolException("it is not sealed");
    }
    return response.withBody(new byte[0]);
  }

  private static String header(byte[] message) {
    return SCHEME + " " + Base64.getEncoder().encodeToString(message);
  }
}
