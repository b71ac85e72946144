package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.store.RunRecord;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Takes an order from its start to its summary. */
final class Runner {
  private Runner() {}

  /**
   * Returns the run if it succeeded. If not, the user has been told why.
   *
   * @param order is not asked for if an earlier try at this command has already queued the run
   */
  static Optional<RunRecord> run(
      Context context, Control control, boolean mayAsk, Supplier<Order> order) {
    Optional<RunRecord> queued = context.earlierRun(control);
    Follower.Asking allowed =
        context.messages() == null ? Follower.Asking.OR_REJECT : Follower.Asking.NOT_AT_ALL;
    Follower.Asking asking = mayAsk ? allowed : Follower.Asking.FORBIDDEN;
    if (queued.isPresent()) {
      return follow(context, control, queued.get().id(), asking, line -> CompletableFuture.allOf());
    }
    Order fresh = order.get();
    return follow(context, control, fresh.runId(), asking, line -> line.start(fresh));
  }

  /** Like {@link #run}, for a run that somebody else has started. */
  static Optional<RunRecord> attach(Context context, Control control, RunRecord run) {
    return follow(
        context, control, run.id(), Follower.Asking.NOT_AT_ALL, line -> CompletableFuture.allOf());
  }

  /** Returns once the run is queued, having printed its id and nothing else as the result. */
  static void detach(Context context, Control control, Supplier<Order> order) {
    String runId =
        context
            .earlierRun(control)
            .map(RunRecord::id)
            .orElseGet(() -> queue(context, control, order.get()));
    if (context.messages() == null) {
      context.terminal().line(runId);
    } else {
      context
          .messages()
          .send(JsonView.start(new Delays(context, control).explainUntil(runId, run -> true)));
    }
    context.terminal().notice("The run goes on by itself. `sutler attach` follows it.");
  }

  private static String queue(Context context, Control control, Order order) {
    try (Line line = new Line(context, control)) {
      context.beginWith(order.runId());
      new Delays(context, control).explainUntil(line.start(order), order.runId());
      return order.runId();
    }
  }

  private static Optional<RunRecord> follow(
      Context context,
      Control control,
      String runId,
      Follower.Asking asking,
      Function<Line, CompletableFuture<Void>> start) {
    try (Line line = new Line(context, control)) {
      Follower follower = new Follower(context, control, line, runId, asking);
      RunPrinter printer = new RunPrinter(context, control, line.servers(), /* following= */ true);
      context.beginWith(runId);
      RunRecord ended;
      try {
        ended = follower.follow(start.apply(line), printer);
      } finally {
        printer.view().leave();
      }
      return Optional.of(ended).filter(printer::printEnd);
    }
  }
}
