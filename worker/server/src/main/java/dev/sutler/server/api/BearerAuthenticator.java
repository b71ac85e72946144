package dev.sutler.server.api;

import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceProvider;
import dev.sutler.runtime.service.Services;
import dev.sutler.server.api.http.ApiLimits;
import dev.sutler.server.api.http.Bearer;
import dev.sutler.server.api.http.HttpRefusal;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;

/** Finds out whose a request is, and holds callers to their rates. */
final class BearerAuthenticator {
  private static final String SCHEME = "Bearer ";

  private final ServiceProvider provider;
  private final ApiLimits limits;
  private final RateLimiter requests;
  private final RateLimiter failedLogins;

  BearerAuthenticator(ServiceProvider provider, ApiLimits limits) {
    this.provider = provider;
    this.limits = limits;
    this.requests = new RateLimiter(limits.requests());
    this.failedLogins = new RateLimiter(limits.failedLogins());
  }

  Bearer authenticate(Request request) {
    String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    if (header == null || !header.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      throw new ServiceException(
          ServiceException.Reason.UNAUTHENTICATED,
          "Send a token, as Authorization: Bearer TOKEN. An admin makes one with `sutler token create`.",
          null);
    }
    String secret = header.substring(SCHEME.length()).strip();
    Services services = servicesOf(secret, request);
    String name = services.tokens().own().orElseThrow().name();
    if (!requests.allows(name)) {
      throw new HttpRefusal(
          HttpStatus.TOO_MANY_REQUESTS_429,
          "This token passes its limit of %d requests a second. Wait a second, and try again."
              .formatted(limits.requests().perSecond()));
    }
    return new Bearer(name, secret, services);
  }

  /** The token is looked at first: behind a proxy, good callers share the address of bad ones. */
  private Services servicesOf(String secret, Request request) {
    try {
      return provider.forToken(secret);
    } catch (ServiceException e) {
      if (e.reason() == ServiceException.Reason.UNAUTHENTICATED
          && !failedLogins.allows(Request.getRemoteAddr(request))) {
        throw new HttpRefusal(
            HttpStatus.TOO_MANY_REQUESTS_429,
            "Too many requests from this address had a bad token, as this one has. Use a good one.");
      }
      throw e;
    }
  }
}
