package dev.sutler.provisioner.winrm;

import java.util.List;
import java.util.Optional;

/**
 * What the host answered over HTTP.
 *
 * @param challenges the ways to log in that it offers, each a scheme with what follows it
 */
@SuppressWarnings("ArrayRecordComponent") // It is passed on once, and never compared.
record WinRmResponse(int status, List<String> challenges, String contentType, byte[] body) {

  boolean unauthorized() {
    return status == 401;
  }

  /** What follows the scheme's name, if the host offers that scheme. */
  Optional<String> challenge(String scheme) {
    return challenges.stream()
        .map(challenge -> challenge.split(" +", 2))
        .filter(words -> words[0].equalsIgnoreCase(scheme))
        .map(words -> words.length > 1 ? words[1] : "")
        .findFirst();
  }

  WinRmResponse withBody(byte[] other) {
    return new WinRmResponse(status, challenges, contentType, other);
  }
}
