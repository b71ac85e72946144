package dev.sutler.server;

import dev.sutler.runtime.service.Services;
import dev.sutler.server.settings.Settings;
import java.util.function.Supplier;

/** Gives a command the services of whoever has the store and its key. */
public interface ServiceOpener {
  /**
   * The caller closes them.
   *
   * @param servers gives the settings with Temporal's address, once that is needed
   */
  Services open(Settings settings, String actor, Supplier<Settings> servers);
}
