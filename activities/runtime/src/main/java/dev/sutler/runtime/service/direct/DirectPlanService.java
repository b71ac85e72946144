package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.PlanService;

record DirectPlanService(ServiceStore store, Caller caller) implements PlanService {
  @Override
  public String json(String runId) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String text(String runId) {
    throw new UnsupportedOperationException();
  }
}
