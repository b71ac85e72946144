package dev.sutler.terraform.registry;

import java.util.List;

/**
 * One entry of {@code provider_installation}: where the providers that match are taken from.
 *
 * @param location a folder or a URL; empty for {@link Kind#DIRECT}
 * @param include patterns of provider addresses; none means all
 */
public record InstallationMethod(
    Kind kind, String location, List<String> include, List<String> exclude) {

  /** Named as the blocks are. An entry of {@code dev_overrides} includes its one provider. */
  public enum Kind {
    DIRECT,
    FILESYSTEM_MIRROR,
    NETWORK_MIRROR,
    DEV_OVERRIDES
  }

  public InstallationMethod {
    include = List.copyOf(include);
    exclude = List.copyOf(exclude);
  }
}
