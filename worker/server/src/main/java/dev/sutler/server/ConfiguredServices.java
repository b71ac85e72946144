package dev.sutler.server;

import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.service.direct.ServiceFailures;
import dev.sutler.server.settings.Settings;
import java.util.function.Supplier;

/** Opens the services that the settings name. */
public final class ConfiguredServices {

  private ConfiguredServices() {}

  /**
   * The caller closes them.
   *
   * @param servers gives the settings with Temporal's address, once that is needed
   */
  public static Services open(Settings settings, String actor, Supplier<Settings> servers) {
    return DirectServices.open(
        ServiceFailures.translate(() -> Stores.open(settings)),
        settings.catalog(),
        actor,
        () ->
            new DirectServices.Connection(
                servers.get().connectToTemporal(), servers.get().temporalNamespace()));
  }
}
