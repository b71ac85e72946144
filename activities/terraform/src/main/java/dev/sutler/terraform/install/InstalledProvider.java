package dev.sutler.terraform.install;

import dev.sutler.language.address.ProviderSource;
import java.nio.file.Path;

/**
 * A provider that is ready to be started.
 *
 * @param version "0.0.0" for one that {@code dev_overrides} names
 * @param binary an absolute path, with no link in it
 * @param checksum a hash of the package, which is the same wherever its files are the same
 */
public record InstalledProvider(
    ProviderSource source, String version, Path binary, String checksum) {}
