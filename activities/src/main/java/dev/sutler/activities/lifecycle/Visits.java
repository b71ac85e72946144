package dev.sutler.activities.lifecycle;

import dev.sutler.activities.provision.Visit;
import dev.sutler.activities.state.Digest;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.Step;
import dev.sutler.activities.store.AttemptRecord;
import dev.sutler.activities.store.RunRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Names and finds the places in which an operation's attempts claim their ids. */
public final class Visits {

  private static final int ID_LENGTH = 24;

  private Visits() {}

  /** The distinct visits in which these attempts were started. */
  public static List<Visit> of(List<AttemptRecord> attempts) {
    Map<String, Visit> visits = new LinkedHashMap<>();
    for (AttemptRecord attempt : attempts) {
      Visit visit = attempt.visit();
      if (visit != null) {
        visits.put(visit.id(), visit);
      }
    }
    return List.copyOf(visits.values());
  }

  static Visit forStep(RunRecord run, Instance instance, Step step) {
    Connection connection =
        step.action() instanceof Action.Remote remote ? remote.connection() : null;
    Digest id = new Digest();
    id.add(run.executionId(), instance.id(), String.valueOf(connection));
    return new Visit(
        id.finish().substring(0, ID_LENGTH),
        connection,
        HostPins.recall(instance.provisioning(), connection));
  }
}
