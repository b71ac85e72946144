package dev.sutler.activities.provision;

import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The way to an attempt's files: each look brings its logs up to date and says how it stands. */
interface Looks {
  /**
   * What is found after about this pause, or sooner if the attempt ends. It is {@link
   * Event#SILENCE} if nothing has been found yet.
   */
  Event next(Duration pause, Log out, @Nullable Log err) throws IOException, InterruptedException;
}
