package dev.sutler.terraform.install;

import dev.sutler.language.version.Version;
import java.io.IOException;

/**
 * A version that can be had.
 *
 * @param host the one of the provider's hosts under which it was found
 */
record AvailableVersion(String host, Version version, Fetcher fetcher) {
  /** Fetches and unpacks as needed, and checks all that the supplier itself vouches for. */
  interface Fetcher {
    ProviderBuild fetch() throws IOException;
  }
}
