package dev.sutler.schemas.api;

/** A token with its secret, which is given out this once. */
public record NewTokenDocument(TokenDocument token, String secret) {
  @Override
  public String toString() {
    return "token " + token.name();
  }
}
