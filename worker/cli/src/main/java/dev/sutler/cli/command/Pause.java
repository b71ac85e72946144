package dev.sutler.cli.command;

import java.time.Duration;

/** The pause between two polls of something that another process changes. */
public final class Pause {
  private Pause() {}

  public static void of(Duration length) {
    try {
      Thread.sleep(length.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CommandException("The command was interrupted.", e);
    }
  }
}
