package dev.sutler.terraform.sandbox;

import java.nio.file.Path;

/**
 * How to reach a sandbox.
 *
 * @param privateKey the only key that it accepts, in OpenSSH's format; no copy is kept on disk
 * @param hostKey the key that it shows, in {@code authorized_keys} form
 * @param home the folder in which its commands start
 */
public record Sandbox(
    String host, int port, String user, String privateKey, String hostKey, Path home) {

  @Override
  public String toString() {
    return user + "@" + host + ":" + port;
  }
}
