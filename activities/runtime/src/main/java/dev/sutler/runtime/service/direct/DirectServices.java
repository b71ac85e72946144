package dev.sutler.runtime.service.direct;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.service.EventService;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.StackService;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.WorkspaceService;
import dev.sutler.runtime.table.Store;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The services of whoever has the store and its key, and so owns every stack in it. */
public final class DirectServices implements Services {
  private final ServiceStore store;
  private final @Nullable String actor;
  private final Supplier<Connection> connector;
  private @Nullable Connection connection;

  /** A connection to Temporal, and the namespace whose workers use the store. */
  public record Connection(WorkflowServiceStubs service, String namespace) {}

  /**
   * Closes the store and the connection when it is closed.
   *
   * @param connector is called once, when a run is first started, answered or cancelled
   */
  public DirectServices(Store store, @Nullable String actor, Supplier<Connection> connector) {
    this.store = new ServiceStore(store);
    this.actor = actor;
    this.connector = connector;
  }

  /**
   * The runs as others may use them through a worker: a folder stack only with its owner's permit.
   * The worker keeps the store and the client.
   */
  public static RunService forOthers(Store store, SutlerClient client) {
    return new DirectRunService(new ServiceStore(store), () -> client, /* owner= */ false);
  }

  @Override
  public RunService runs() {
    return new DirectRunService(store, this::client, /* owner= */ true);
  }

  @Override
  public StateService states() {
    return new DirectStateService(store, actor);
  }

  @Override
  public WorkspaceService workspaces() {
    return new DirectWorkspaceService(store, new DirectStateService(store, actor));
  }

  @Override
  public StackService stacks() {
    return new DirectStackService(store);
  }

  @Override
  public EventService events() {
    return new DirectEventService(store);
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.service().shutdownNow();
    }
    ServiceFailures.run(store.store()::close);
  }

  private synchronized SutlerClient client() {
    if (connection == null) {
      connection = connector.get();
    }
    return new SutlerClient(connection.service(), connection.namespace());
  }
}
