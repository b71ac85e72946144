package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;

/** Takes an order from its start to its summary. */
final class Runner {
  private Runner() {}

  /** Returns whether the run succeeded. If not, the user has been told why. */
  static boolean run(Context context, Control control, Order order) {
    try (Line line = new Line(context, control)) {
      Follower.Asking asking =
          order.mayAsk() ? Follower.Asking.OR_REJECT : Follower.Asking.FORBIDDEN;
      Follower follower = new Follower(context, control, line, order.runId(), asking);
      RunPrinter printer = new RunPrinter(context.terminal(), control, line.servers());
      return printer.printEnd(follower.follow(line.start(order), printer));
    }
  }

  /** Returns once the run is queued, having printed its id and nothing else as the result. */
  static void detach(Context context, Control control, Order order) {
    try (Line line = new Line(context, control)) {
      new Delays(context, control).explainUntil(line.start(order), order.runId());
      context.terminal().line(order.runId());
      context.terminal().notice("The run goes on by itself. `sutler attach` follows it.");
    }
  }
}
