package dev.sutler.activities.winrm;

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
final class NtlmSession implements Session {
  private static final String SCHEME = "Negotiate";

  private final Wire wire;
  private final NtlmSeal seal;

  /** The last message of the login, until it has been sent. */
  private @Nullable String proof;

  private NtlmSession(Wire wire, NtlmSeal seal, String proof) {
    this.wire = wire;
    this.seal = seal;
    this.proof = proof;
  }

  /** Fetches the host's challenge. The first request answers it. */
  static NtlmSession begin(Account account, Wire wire, Duration limit) throws IOException {
    Response greeting = Session.greet(account, wire, header(NtlmLogin.negotiate()), limit);
    if (!greeting.unauthorized()) {
      throw Causes.status(account, greeting.status());
    }
    String token =
        greeting.challenge(SCHEME).filter(text -> !text.isEmpty()).orElseThrow(Causes::noNtlm);
    NtlmLogin login = new NtlmLogin(account, NtlmChallenge.parse(token), new SecureRandom());
    return new NtlmSession(wire, login.seal(), header(login.authenticate(wire.certificate())));
  }

  @Override
  public Wire wire() {
    return wire;
  }

  @Override
  public Response post(byte[] envelope, Duration limit) throws IOException {
    String authorization = proof;
    proof = null;
    if (wire.certificate() != null) {
      return wire.post(authorization, Wire.SOAP, envelope, limit);
    }
    if (authorization != null) {
      // Nothing sealed can be read before the login is complete, so it ends on an empty request.
      Response verdict = wire.post(authorization, Wire.SOAP, new byte[0], limit);
      if (verdict.status() != 200) {
        return unsealed(verdict);
      }
    }
    Response response = wire.post(null, SealedBody.TYPE, SealedBody.wrap(seal, envelope), limit);
    return SealedBody.isType(response.contentType())
        ? response.withBody(SealedBody.unwrap(seal, response.body()))
        : unsealed(response);
  }

  /** Anyone on the way could have written such a body, and the two ends may be out of step now. */
  private Response unsealed(Response response) throws ProtocolException {
    wire.close();
    if (response.status() == 200) {
      throw new ProtocolException("it is not sealed");
    }
    return response.withBody(new byte[0]);
  }

  private static String header(byte[] message) {
    return SCHEME + " " + Base64.getEncoder().encodeToString(message);
  }
}
