package dev.sutler.activities.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.source.Archives;
import dev.sutler.activities.source.SourceTree;
import dev.sutler.activities.state.State;
import dev.sutler.activities.statefile.StateFile;
import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.Lineage;
import dev.sutler.activities.store.Logs;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.SavedPlan;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.Upload;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The store as commands use it. Safe for many threads; needs no server. Every method may throw
 * {@link StoreException} or {@link Refusal}, whose messages are for the user.
 *
 * <p>To make a run: choose its id, {@link #upload} under that id, and start the workflow under the
 * same id with {@code Source.Upload(id)}. To follow it: read {@link #run}, then {@link #log} until
 * it gives nothing, and stop if the run that was read had ended.
 */
public final class Control implements AutoCloseable {

  private static final int LOG_PAGE = 200;
  private static final byte[] PLAN_FILE_MAGIC = "sutler plan\n".getBytes(UTF_8);

  private final Store store;

  public Control(Store store) {
    this.store = store;
  }

  /**
   * Hands the user's configuration, variables and environment to the run that will have this id.
   */
  public void upload(String runId, Upload upload) {
    store.write(
        tables -> {
          tables.documents().put(runId, Documents.UPLOAD, upload);
          return upload;
        });
  }

  /**
   * Hands over the files beside the configuration too, for a worker that cannot see them.
   *
   * @param excluded a folder that is never uploaded
   */
  public void uploadFiles(String runId, SourceTree tree, Path excluded) {
    Archives.put(store, runId, tree, excluded);
  }

  /** Takes back an upload whose run was never started. */
  public void withdraw(String runId) {
    store.write(
        tables -> {
          if (tables.runs().find(runId).isEmpty()) {
            tables.documents().remove(runId, Documents.UPLOAD);
            tables.documents().removeChunks(runId);
          }
          return runId;
        });
  }

  /** Empty until a worker has queued the run. */
  public Optional<RunRecord> run(String runId) {
    return store.read(tables -> tables.runs().find(runId));
  }

  /** A stack's latest runs, plans included, the newest first. */
  public List<RunRecord> runs(String stack, int most) {
    return store.read(tables -> tables.runs().of(stack, most));
  }

  /**
   * The stack's open run, or else its latest. A plan counts only if there has been nothing else.
   */
  public Optional<RunRecord> current(String stack) {
    return store.read(
        tables -> tables.runs().headOfQueue(stack).or(() -> tables.runs().latest(stack)));
  }

  /** The next entries of a run's log after the position, which is 0 at first. */
  public List<Logs.Line> log(String runId, long position) {
    return store.read(tables -> tables.logs().after(runId, position, LOG_PAGE));
  }

  /** Like {@link #log}, without what steps printed. */
  public List<Logs.Line> progress(String runId, long position) {
    return store.read(tables -> tables.logs().progressAfter(runId, position, LOG_PAGE));
  }

  /** Whether the run's log and plan have outlived the retention. */
  public boolean isPruned(String runId) {
    return store.read(tables -> tables.logs().isPruned(runId));
  }

  /** A run's plan, which is there once its log has an entry of kind {@code PLAN}. */
  public Optional<SavedPlan> plan(String runId) {
    return store.read(tables -> tables.documents().find(runId, Documents.PLAN));
  }

  /** The content of a plan file. Only this store's key opens it. */
  public byte[] toPlanFile(SavedPlan plan) {
    byte[] sealed = store.sealer().seal(plan);
    return ByteBuffer.allocate(PLAN_FILE_MAGIC.length + sealed.length)
        .put(PLAN_FILE_MAGIC)
        .put(sealed)
        .array();
  }

  /** Opens what {@link #toPlanFile} gave. The file's name is for messages. */
  public SavedPlan fromPlanFile(String name, byte[] content) {
    int magic = PLAN_FILE_MAGIC.length;
    if (content.length < magic || !Arrays.equals(content, 0, magic, PLAN_FILE_MAGIC, 0, magic)) {
      throw new Refusal(
          name + " is not a plan saved by Sutler. Make one with \"sutler plan -out=FILE\".");
    }
    return store
        .sealer()
        .open(
            "The plan " + name,
            Arrays.copyOfRange(content, magic, content.length),
            SavedPlan.class);
  }

  public State state(String stack) {
    return store.read(tables -> tables.stacks().state(stack));
  }

  /** The state as it leaves for Terraform. Empty for a stack that has never been written to. */
  public Optional<StateFile> stateFile(String stack) {
    return store.read(
        tables ->
            tables
                .stacks()
                .lineage(stack)
                .map(at -> new StateFile(at.id(), at.serial(), tables.stacks().state(stack))));
  }

  /** Whether a state file has ever been pushed to the stack. */
  public boolean wasPushedTo(String stack) {
    return store
        .read(tables -> tables.stacks().lineage(stack))
        .map(Lineage::pushedSerial)
        .isPresent();
  }

  /** How many of the stack's events Kafka has yet to acknowledge. */
  public int undeliveredEvents(String stack) {
    return store.read(tables -> tables.outbox().undelivered(stack));
  }

  /** The commands that edit this stack's state, on behalf of the actor. */
  public StateEdits edit(String stack, @Nullable String actor) {
    return new StateEdits(store, stack, actor);
  }

  @Override
  public void close() {
    store.close();
  }
}
