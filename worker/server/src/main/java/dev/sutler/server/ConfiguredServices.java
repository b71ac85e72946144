package dev.sutler.server;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.direct.DirectServices;
import dev.sutler.runtime.service.direct.ServiceFailures;
import dev.sutler.runtime.table.Store;
import dev.sutler.server.settings.Settings;
import java.util.function.Supplier;

/** Opens the services that the settings name. */
public final class ConfiguredServices {

  private ConfiguredServices() {}

  /** The {@link ServiceOpener} of a command in a process of its own. */
  public static Services open(Settings settings, String actor, Supplier<Settings> servers) {
    return DirectServices.open(
        ServiceFailures.translate(() -> Stores.open(settings)),
        settings.catalog(),
        actor,
        () ->
            new DirectServices.Connection(
                servers.get().connectToTemporal(), servers.get().temporalNamespace()));
  }

  /** That of a command inside a worker, which lends its store unless the command names another. */
  static ServiceOpener lending(Settings workers, Store store, SutlerClient client) {
    return (settings, actor, servers) ->
        settings.database().equals(workers.database())
                && settings.keyFile().equals(workers.keyFile())
            ? DirectServices.borrow(store, client, settings.catalog(), actor)
            : open(settings, actor, servers);
  }
}
