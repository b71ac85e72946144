package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.worker.settings.Settings;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.util.concurrent.CompletableFuture;

/** Takes an order from its start to its summary. */
final class Runner {
  private Runner() {}

  /** Returns whether the run succeeded. If not, the user has been told why. */
  static boolean run(Context context, Control control, Order order) {
    Settings servers = Servers.forRuns(context);
    RunPrinter printer = new RunPrinter(context.terminal(), control, servers);
    WorkflowServiceStubs service = Servers.connection(servers);
    try (Messenger messenger = new Messenger()) {
      SutlerClient client = new SutlerClient(service, servers.temporalNamespace());
      RunHandle handle = client.run(order.runId());
      Follower follower = new Follower(context, control, messenger, handle, order.mayAsk());
      control.upload(order.runId(), order.upload());
      CompletableFuture<Void> queued =
          messenger.deliver(() -> client.start(order.kind(), order.runId(), order.request()));
      try {
        RunRecord ended = follower.follow(queued, printer);
        return printer.printEnd(ended);
      } finally {
        // It holds the user's environment, which is no longer needed if the run never began.
        if (queued.isCompletedExceptionally()) {
          control.withdraw(order.runId());
        }
      }
    } finally {
      service.shutdownNow();
    }
  }
}
