package dev.sutler.runtime.service.direct;

import dev.sutler.client.SutlerClient;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.CatalogService;
import dev.sutler.runtime.service.EventService;
import dev.sutler.runtime.service.ExpiryService;
import dev.sutler.runtime.service.InventoryService;
import dev.sutler.runtime.service.PlanService;
import dev.sutler.runtime.service.RunService;
import dev.sutler.runtime.service.RunViewService;
import dev.sutler.runtime.service.ScheduleService;
import dev.sutler.runtime.service.Services;
import dev.sutler.runtime.service.StackService;
import dev.sutler.runtime.service.StateService;
import dev.sutler.runtime.service.TokenService;
import dev.sutler.runtime.service.WorkspaceService;
import dev.sutler.runtime.transaction.HistoryLinks;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The services for one caller, on a store and a Temporal client that others own. */
record CallerServices(
    ServiceStore store,
    Supplier<SutlerClient> temporal,
    Path catalogFolder,
    HistoryLinks links,
    Caller caller,
    Runnable onClose)
    implements Services {
  @Override
  public RunService runs() {
    return new DirectRunService(store, temporal, caller);
  }

  @Override
  public StateService states() {
    return new DirectStateService(store, caller);
  }

  @Override
  public WorkspaceService workspaces() {
    return new DirectWorkspaceService(store, caller);
  }

  @Override
  public StackService stacks() {
    return new DirectStackService(store, caller);
  }

  @Override
  public EventService events() {
    return new DirectEventService(store, caller);
  }

  @Override
  public PlanService plans() {
    return new DirectPlanService(store, caller);
  }

  @Override
  public CatalogService catalog() {
    return new DirectCatalogService(catalogFolder, caller);
  }

  @Override
  public TokenService tokens() {
    return new DirectTokenService(store, caller);
  }

  @Override
  public InventoryService inventory() {
    return new DirectInventoryService(store, states(), caller);
  }

  @Override
  public RunViewService runViews() {
    return new DirectRunViewService(store, links, caller);
  }

  @Override
  public ScheduleService schedules() {
    return new DirectScheduleService(store, caller);
  }

  @Override
  public ExpiryService expiries() {
    return new DirectExpiryService(store, caller);
  }

  @Override
  public void close() {
    onClose.run();
  }
}
