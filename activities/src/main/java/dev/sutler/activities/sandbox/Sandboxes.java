package dev.sutler.activities.sandbox;

import java.io.IOException;
import java.nio.file.Path;

/** The sandboxes of one worker. Each is a process of its own, which outlives the worker. */
public final class Sandboxes {
  private final Path folder;

  public Sandboxes(Path folder) {
    this.folder = folder;
  }

  /** Makes the sandbox unless it exists. Each call issues a key, which replaces the one before. */
  public Sandbox start(String id) throws IOException {
    throw new IOException("No sandbox can start in " + folder);
  }

  /** Restarts a dead sandbox with its port and keys. Returns false if there is no such sandbox. */
  public boolean revive(String id) throws IOException {
    throw new IOException("No sandbox can start in " + folder);
  }

  /** Ends the sandbox's processes and removes its home. */
  public void stop(String id) throws IOException {
    throw new IOException("No sandbox can stop in " + folder);
  }
}
