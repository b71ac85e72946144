package dev.sutler.runtime.service.direct;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.transaction.HistoryLinks;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The services of whoever has the store and its key, and so owns every stack in it. */
public final class DirectServices {
  private final Store store;
  private final Supplier<Connection> connector;
  private @Nullable Connection connection;

  /** A connection to Temporal, and the namespace whose workers use the store. */
  public record Connection(WorkflowServiceStubs service, String namespace) {}

  private DirectServices(Store store, Supplier<Connection> connector) {
    this.store = store;
    this.connector = connector;
  }

  /**
   * Closing them closes the store and the connection.
   *
   * @param connector is called once, when a run is first started, answered or cancelled
   */
  public static Services open(
      Store store, Path catalog, @Nullable String actor, Supplier<Connection> connector) {
    var opened = new DirectServices(store, connector);
    return new CallerServices(
        new ServiceStore(store),
        opened::client,
        catalog,
        HistoryLinks.NONE,
        new Caller.KeyHolder(actor),
        opened::close);
  }

  /** On a worker's own store and client, which closing them leaves open. */
  public static Services borrow(Store store, SutlerClient client, Path catalog, String actor) {
    return new CallerServices(
        new ServiceStore(store),
        () -> client,
        catalog,
        HistoryLinks.NONE,
        new Caller.KeyHolder(actor),
        () -> {});
  }

  private synchronized void close() {
    if (connection != null) {
      connection.service().shutdownNow();
    }
    ServiceFailures.run(store::close);
  }

  private synchronized SutlerClient client() {
    if (connection == null) {
      connection = connector.get();
    }
    return new SutlerClient(connection.service(), connection.namespace());
  }
}
