package dev.sutler.terraform.install;

import dev.sutler.language.address.ProviderSource;
import java.io.IOException;
import java.util.List;

/** A place that has providers. Its {@code toString} names it for the user. */
interface PackageSource {
  /**
   * The versions that it has, which is none of a provider that it does not know.
   *
   * @param hosts the source's, with the one to prefer first
   * @throws NonRetryableException if it cannot be asked
   */
  List<AvailableVersion> offers(ProviderSource source, List<String> hosts) throws IOException;
}
