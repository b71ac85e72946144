package dev.sutler.worker.cli;

import java.time.Duration;

/** The rest between two looks at something that another process changes. */
final class Pause {
  private Pause() {}

  static void of(Duration length) {
    try {
      Thread.sleep(length.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CommandException("The command was interrupted.", e);
    }
  }
}
