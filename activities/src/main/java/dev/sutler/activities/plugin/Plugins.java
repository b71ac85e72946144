package dev.sutler.activities.plugin;

import dev.sutler.activities.provider.ProviderSchema;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.nio.file.Path;
import java.util.Map;

/** The provider plugins of one worker or command. Thread-safe. */
public final class Plugins {
  private final Path folder;

  /** Keeps schemas and notes of running processes in a folder that other processes may share. */
  public Plugins(Path folder) {
    this.folder = folder;
  }

  /**
   * What the binary offers. Only the first question about a binary starts it.
   *
   * @throws DiagnosticsException if it does not run as a plugin
   */
  public ProviderSchema schema(PluginBinary binary) {
    throw new UnsupportedOperationException(folder.toString());
  }

  /**
   * Starts a process, not yet configured, which the caller closes.
   *
   * @param environment all of the process's variables; none is inherited
   * @throws DiagnosticsException if the binary does not run as a plugin
   */
  public RunningProvider start(
      PluginBinary binary, Path workingFolder, Map<String, String> environment) {
    throw new UnsupportedOperationException(folder.toString());
  }

  /** Ends the plugins whose parent is dead, and leaves those of living processes alone. */
  public void reapOrphans() {
    throw new UnsupportedOperationException(folder.toString());
  }
}
