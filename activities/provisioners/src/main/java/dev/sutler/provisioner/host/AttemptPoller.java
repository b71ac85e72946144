package dev.sutler.provisioner.host;

import dev.sutler.provisioner.protocol.HostMessage;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Reads an attempt's files: through a shell on a host, or directly on the worker. */
public interface AttemptPoller {
  /**
   * Brings the logs up to date, and returns what was found after about this pause, or sooner if the
   * attempt ends. That is {@code SILENCE} if nothing has been found yet.
   */
  HostMessage poll(Duration pause, LogReader out, @Nullable LogReader err)
      throws IOException, InterruptedException;
}
