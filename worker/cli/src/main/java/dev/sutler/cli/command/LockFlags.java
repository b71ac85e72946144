package dev.sutler.cli.command;

import dev.sutler.language.value.ValueException;
import dev.sutler.schemas.WorkspaceId;
import dev.sutler.terraform.step.Durations;
import java.time.Duration;
import picocli.CommandLine.Option;

/** Terraform's flags about the lock, on a command that is no run. */
public final class LockFlags {
  private static final Duration PAUSE = Duration.ofMillis(200);

  @Option(
      names = "-lock",
      order = 80,
      description = "For scripts that pass it: an open run is never disturbed.")
  boolean lock;

  @Option(
      names = "-lock-timeout",
      order = 81,
      paramLabel = "DURATION",
      description = "Wait this long for an open run to end, such as 30s. By default 0s.")
  String timeout = "0s";

  /** Returns once no run of the workspace is open, or the time is up. */
  public void await(CommandContext context, WorkspaceId workspace) {
    Duration limit = timeout();
    long began = System.nanoTime();
    while (Duration.ofNanos(System.nanoTime() - began).compareTo(limit) < 0
        && context.runs().current(workspace).filter(run -> run.end() == null).isPresent()) {
      Pause.of(PAUSE);
    }
  }

  private Duration timeout() {
    try {
      return Durations.parse(timeout);
    } catch (ValueException e) {
      throw new CommandException("-lock-timeout must be a duration, such as 30s or 5m.", e);
    }
  }
}
