package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.source.SourceTree;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Upload;
import dev.sutler.client.RefusedException;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Decision;
import dev.sutler.schemas.Phase;
import dev.sutler.worker.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The command's line to Temporal, over which it starts, answers and cancels runs. */
final class Line implements AutoCloseable {

  private final Settings servers;
  private final WorkflowServiceStubs service;
  private final SutlerClient client;
  private final Control control;
  private final Path folder;
  private final Optional<String> fullDisk;
  private final Messenger messenger = new Messenger();

  /** Starts the local stack if it is needed and down. */
  Line(Context context, Control control) {
    // Whatever stopped the worker under an earlier try may have been meant to.
    boolean takenUp = context.invocation().bookmark().earlier().isPresent();
    this.fullDisk = Servers.fullDisk(context);
    this.servers =
        takenUp || fullDisk.isPresent() ? Servers.asTheyAre(context) : Servers.forRuns(context);
    this.service = servers.connectToTemporal();
    this.client = new SutlerClient(service, servers.temporalNamespace());
    this.control = control;
    this.folder = context.folder();
  }

  Settings servers() {
    return servers;
  }

  Messenger messenger() {
    return messenger;
  }

  /** Completes once the run is queued. */
  CompletableFuture<Void> start(Order order) {
    if (fullDisk.isPresent()) {
      throw new CommandException(fullDisk.get() + " No run was started. Make room, and try again.");
    }
    Upload upload = order.upload();
    if (upload.origin().userFolder() == null) {
      control.uploadFiles(
          order.runId(), SourceTree.around(folder, upload.configuration()), servers.home().root());
    }
    control.upload(order.runId(), upload);
    return messenger
        .deliver(() -> client.start(order.kind(), order.runId(), order.request()))
        .whenComplete(
            (queued, failure) -> {
              if (failure != null) {
                // It holds the user's environment, which a run that never began has no use for.
                control.withdraw(order.runId());
              }
            });
  }

  /** Completes with whether the run was still there to be cancelled. */
  CompletableFuture<Boolean> cancel(String runId) {
    return unlessRefused(client.run(runId)::cancel);
  }

  /** Completes with whether the answer counted, which it does not if another came first. */
  CompletableFuture<Boolean> answer(String runId, boolean yes, Decision decision) {
    RunHandle run = client.run(runId);
    Consumer<Decision> send = yes ? run::approve : run::reject;
    return unlessRefused(() -> send.accept(decision));
  }

  private CompletableFuture<Boolean> unlessRefused(Runnable request) {
    return messenger.ask(
        () -> {
          try {
            request.run();
            return true;
          } catch (RefusedException e) {
            return false;
          }
        });
  }

  static boolean awaitsAnswer(RunRecord run) {
    return run.phase() == Phase.AWAITING_APPROVAL && run.decision() == null;
  }

  @Override
  public void close() {
    messenger.close();
    service.shutdownNow();
  }
}
