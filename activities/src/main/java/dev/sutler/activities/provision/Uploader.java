package dev.sutler.activities.provision;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.step.Action;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.time.Duration;

/** Carries out a file step. It lands whole or not at all, so after a break it is sent again. */
final class Uploader {
  /** Past this many breaks, getting through to the host no longer counts as progress. */
  private static final int FRESH_STARTS = 5;

  private final Errand errand;
  private final Action.Upload upload;
  private final Workplace workplace;
  private int starts;

  Uploader(Errand errand, Action.Upload upload, Workplace workplace) {
    this.errand = errand;
    this.upload = upload;
    this.workplace = workplace;
  }

  Outcome upload(OutputSink output) throws IOException, InterruptedException {
    try {
      Parcel parcel = Parcel.of(upload, workplace).reportingTo(output);
      return carryOut(errand.dialect().transfer(errand.attempt(), parcel));
    } catch (BadStepException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return failed(e.reason());
    }
  }

  private Outcome carryOut(Dialect.Transfer transfer)
      throws IOException, InterruptedException, BadStepException {
    boolean late = errand.overdue();
    try {
      return errand.enter(
          transfer.receiving(late),
          exchange -> {
            Runnable cancelTimer =
                errand
                    .timeLeft()
                    .filter(left -> !late)
                    .map(left -> Background.after(left.plusMillis(10), exchange::close))
                    .orElse(() -> {});
            try {
              return converse(exchange, transfer);
            } finally {
              cancelTimer.run();
            }
          });
    } catch (IOException e) {
      // Only the host knows whether it landed in time.
      if (!late && errand.overdue()) {
        return carryOut(transfer);
      }
      throw e;
    }
  }

  private Outcome converse(Exchange exchange, Dialect.Transfer transfer)
      throws IOException, InterruptedException, BadStepException {
    Event answer = exchange.next();
    if (answer.is("ready")) {
      if (++starts <= FRESH_STARTS) {
        errand.madeContact();
      }
      answer = send(exchange, transfer, answer.detail());
    }
    return switch (answer.name()) {
      case "absent" -> errand.absent(answer.detail());
      case "ended" -> errand.outcome(answer.detail());
      default -> failed(exchange.explain(answer.detail()));
    };
  }

  private static Event send(Exchange exchange, Dialect.Transfer transfer, String offer)
      throws IOException, InterruptedException, BadStepException {
    try {
      transfer.send(offer, new BufferedOutputStream(exchange.input(), 64 * 1024));
    } catch (IOException e) {
      // A host that stops reading has usually said why.
      Event last =
          e.getCause() instanceof InterruptedException
              ? Event.SILENCE
              : exchange.next(Duration.ofSeconds(5));
      if (last.equals(Event.SILENCE)) {
        throw new IOException("the connection broke", e.getCause());
      }
      return last;
    }
    return exchange.next();
  }

  private Outcome failed(String cause) {
    return new Outcome.Failed("cannot upload to " + upload.destination() + ": " + cause, null);
  }
}
