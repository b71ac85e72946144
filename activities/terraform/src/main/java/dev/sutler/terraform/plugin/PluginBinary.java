package dev.sutler.terraform.plugin;

import java.nio.file.Path;

/**
 * A provider's program, found and verified.
 *
 * @param source the provider's source address
 */
public record PluginBinary(String source, Path executable) {}
