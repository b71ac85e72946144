package dev.sutler.terraform.install;

import dev.sutler.language.address.ProviderSource;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What an installation chose.
 *
 * @param bySource every provider that was asked for, but for the built-in ones
 * @param pins the choice, as the text of a lock file. Store it with a plan: given to {@link
 *     InstallOptions#pinnedTo}, it yields the same packages on any worker. It holds no secret.
 */
public record InstalledProviders(
    SortedMap<ProviderSource, InstalledProvider> bySource, String pins) {
  public InstalledProviders {
    bySource = Collections.unmodifiableSortedMap(new TreeMap<>(bySource));
  }
}
