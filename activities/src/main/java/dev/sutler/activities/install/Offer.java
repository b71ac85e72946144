package dev.sutler.activities.install;

import dev.sutler.language.version.Version;
import java.io.IOException;

/**
 * A version that can be had.
 *
 * @param host the one of the provider's hosts under which it was found
 */
record Offer(String host, Version version, Delivery delivery) {
  /** Fetches and unpacks as needed, and checks all that the supplier itself vouches for. */
  interface Delivery {
    Build fetch() throws IOException;
  }
}
