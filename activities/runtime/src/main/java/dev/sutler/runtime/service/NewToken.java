package dev.sutler.runtime.service;

/** A token with its secret, which is given out this once. */
public record NewToken(ApiToken token, String secret) {
  @Override
  public String toString() {
    return "token " + token.name();
  }
}
