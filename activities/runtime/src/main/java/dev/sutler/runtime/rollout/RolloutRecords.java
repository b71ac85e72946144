package dev.sutler.runtime.rollout;

import dev.sutler.runtime.table.Documents;
import dev.sutler.schemas.Detail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The records of an open run's rollouts, which are one document of that run. */
public record RolloutRecords(Documents documents, String runId) {

  private record Stored(Map<String, RolloutRecord> byName) {}

  private static final Documents.Name<Stored> NAME = new Documents.Name<>("rollouts", Stored.class);

  /** How each stopped rollout was announced, in the order in which they began. */
  public List<Detail.RolloutStopped> stops() {
    return all().values().stream().map(RolloutRecord::stop).filter(Objects::nonNull).toList();
  }

  /** For the run's end. */
  public void remove() {
    documents.remove(runId, NAME);
  }

  /** Those that have begun, by their names. */
  Map<String, RolloutRecord> all() {
    return documents.find(runId, NAME).map(Stored::byName).orElse(Map.of());
  }

  RolloutRecord of(String rollout) {
    return all().getOrDefault(rollout, RolloutRecord.NOT_BEGUN);
  }

  void save(String rollout, RolloutRecord record) {
    Map<String, RolloutRecord> all = new LinkedHashMap<>(all());
    all.put(rollout, record);
    documents.put(runId, NAME, new Stored(all));
  }
}
