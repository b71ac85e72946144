package dev.sutler.server.api.http;

import dev.sutler.runtime.service.Services;

/**
 * A caller who has shown a good token.
 *
 * @param services those of the token as it was when the request came
 */
public record Bearer(String name, String secret, Services services) {
  @Override
  public String toString() {
    return "token " + name;
  }
}
