package dev.sutler.worker.intake;

import static java.util.Objects.requireNonNull;

import dev.sutler.activities.store.Documents;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.activities.store.Tables;
import dev.sutler.client.RefusedException;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.schemas.Command;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries commands out, each at most once however often it is given. */
final class Dispatcher {

  /** Stored under the command's id, which no run has unless that command started it. */
  private static final Documents.Name<Receipt> RECEIPT =
      new Documents.Name<>("receipt", Receipt.class);

  private final Store store;
  private final SutlerClient client;

  Dispatcher(Store store, SutlerClient client) {
    this.store = store;
    this.client = client;
  }

  /**
   * Returns once the run is queued or has its answer. An exception is an outage: call again.
   *
   * @return why the command cannot be used, if it cannot
   */
  Optional<String> dispatch(Command command) {
    return command instanceof Command.Start start ? start(start) : steer((Command.Steer) command);
  }

  private Optional<String> start(Command.Start command) {
    // Temporal would take a repeat too, but would list it as one more workflow.
    boolean repeat =
        store
            .read(tables -> tables.runs().find(command.id()))
            .filter(run -> run.kind() == command.kind() && run.request().equals(command.request()))
            .isPresent();
    try {
      if (!repeat) {
        client.start(command.kind(), command.id(), command.request());
      }
      return Optional.empty();
    } catch (RefusedException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** The run is written down before it is told, so that a repeat cannot reach a later one. */
  private Optional<String> steer(Command.Steer command) {
    Receipt receipt =
        store.write(
            tables ->
                tables
                    .documents()
                    .find(command.id(), RECEIPT)
                    .orElseGet(() -> keep(tables, command, aim(tables, command))));
    if (receipt instanceof Receipt.Aimed aimed) {
      Receipt outcome = deliver(command, client.run(aimed.runId()));
      receipt = store.write(tables -> keep(tables, command, outcome));
    }
    return receipt instanceof Receipt.Refused refused
        ? Optional.of(refused.reason())
        : Optional.empty();
  }

  private static Receipt keep(Tables tables, Command command, Receipt receipt) {
    tables.documents().put(command.id(), RECEIPT, receipt);
    return receipt;
  }

  private static Receipt aim(Tables tables, Command.Steer command) {
    String stack = command.stack();
    String runId = command.runId();
    if (runId == null) {
      return tables
          .runs()
          .headOfQueue(requireNonNull(stack))
          .<Receipt>map(run -> new Receipt.Aimed(run.id()))
          .orElseGet(() -> new Receipt.Refused("The stack %s has no open run.".formatted(stack)));
    }
    RunRecord run = tables.runs().find(runId).orElse(null);
    if (run == null || run.end() != null) {
      return new Receipt.Refused("There is no open run with the id %s.".formatted(runId));
    }
    if (stack != null && !stack.equals(run.stack())) {
      return new Receipt.Refused(
          "The run %s belongs to the stack %s, not %s.".formatted(runId, run.stack(), stack));
    }
    return new Receipt.Aimed(runId);
  }

  private static Receipt deliver(Command.Steer command, RunHandle run) {
    try {
      switch (command.verb()) {
        case APPROVE -> run.approve(command.decision(), command.id());
        case REJECT -> run.reject(command.decision(), command.id());
        case CANCEL ->
            run.cancel(
                Stream.of(command.decision().actor(), command.decision().reason())
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining(": ")));
      }
    } catch (RefusedException e) {
      // A run that has ended since it was aimed at may have done so for this very cancel.
      if (command.verb() != Command.Verb.CANCEL) {
        return new Receipt.Refused(String.valueOf(e.getMessage()));
      }
    }
    return new Receipt.Delivered(run.id());
  }
}
