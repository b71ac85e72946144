package dev.sutler.activities.run;

import dev.sutler.activities.journal.Author;
import dev.sutler.activities.journal.Entry;
import dev.sutler.activities.output.Masker;
import dev.sutler.activities.state.Instance;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Tables;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.EventType;
import dev.sutler.schemas.RunStatus;
import dev.sutler.workflows.api.RunEnd;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a store that has just been restored fit to go on, in the restore's own transaction. */
public final class Restoration {

  private static final String CAUSE = "the store was restored from a backup";

  private Restoration() {}

  /** Closes the runs that were open, and tells subscribers what each stack now holds. */
  public static void settle(Tables tables, @Nullable String actor) {
    tables.runs().open().forEach(run -> close(tables, run));
    String id = "restore-" + UUID.randomUUID();
    for (String stack : tables.stacks().names()) {
      announce(tables, new Author(stack, id, null, actor, null));
    }
  }

  /** No host is called: the run may have gone on, and ended, long ago. */
  private static void close(Tables tables, RunRecord run) {
    Masker masker = new Masker().learnFrom(tables.stacks().state(run.stack()).instances());
    Entry entry = new Entry(tables, Author.of(run, null), masker);
    new Settlement(run.id(), CAUSE, attempt -> true).settle(entry);
    // The operations' errors are left to the log, as the run's variables are not here to mask them.
    RunEnd end =
        new RunEnd(
            RunEnds.of(tables, run, RunStatus.TERMINATED, List.of(), masker).result(),
            "The run was terminated, as "
                + CAUSE
                + " in which it was open. What it did after that backup is not recorded.");
    Closing.commit(
        entry,
        run,
        end,
        Closing.withoutEphemerals(tables.documents().find(run.id(), Documents.PLAN)));
  }

  private static void announce(Tables tables, Author author) {
    List<Instance> instances = tables.stacks().state(author.stack()).instances();
    Entry entry = new Entry(tables, author, new Masker().learnFrom(instances));
    Map<InstanceAddress, String> deposed = new HashMap<>();
    for (Instance instance : instances) {
      if (instance.deposedKey() != null) {
        deposed.put(instance.address(), instance.id());
        entry.announce(EventType.RESOURCE_UPDATED, instance);
      }
    }
    for (Instance instance : instances) {
      if (instance.deposedKey() == null) {
        entry.announce(
            EventType.RESOURCE_UPDATED,
            instance.address(),
            entry.publicView(instance).resource(deposed.get(instance.address()), null));
      }
    }
    entry.announce(EventType.STACK_RESTORED, null, new Detail.StackRestored());
  }
}
