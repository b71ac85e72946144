package dev.sutler.activities.state;

import dev.sutler.language.value.Value;

/**
 * What a provider has made.
 *
 * @param provider the provider's source address
 * @param attributes an object with its sensitive marks, or a null until the provider has answered
 * @param privateData the provider's own bytes, in Base64
 * @param partial whether the create did not finish, so that the object can only be replaced
 */
public record ResourceObject(
    String provider, long schemaVersion, Value attributes, String privateData, boolean partial) {

  @Override
  public String toString() {
    return "object of " + provider;
  }
}
