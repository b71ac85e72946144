package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.ShellText.assign;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.provision.transport.Background;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Content;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.time.Duration;

/** Carries out a file step. It lands whole or not at all, so after a break it is sent again. */
final class Uploader {
  /** Past this many breaks, getting through to the host no longer counts as progress. */
  private static final int FRESH_STARTS = 5;

  private interface Sender {
    void send(String offer, OutputStream out) throws IOException, BadStepException;
  }

  /** The destination, the call that receives there, and what feeds that call. */
  private record Transfer(String target, String receiver, Sender sender) {}

  private final Errand errand;
  private final Action.Upload upload;
  private final Workplace workplace;
  private int starts;

  Uploader(Errand errand, Action.Upload upload, Workplace workplace) {
    this.errand = errand;
    this.upload = upload;
    this.workplace = workplace;
  }

  Outcome upload() throws IOException, InterruptedException {
    try {
      return carryOut(plan());
    } catch (BadStepException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return failed(e.reason());
    }
  }

  private Transfer plan() throws BadStepException {
    String destination = BadStepException.withoutNul(upload.destination(), "the destination");
    if (destination.isEmpty()) {
      throw new BadStepException("the destination is empty");
    }
    boolean intoFolder = destination.endsWith("/") || destination.matches("~|\\.");
    if (upload.source() instanceof Content.Text content) {
      if (intoFolder) {
        throw new BadStepException("content needs a destination that names a file, not a folder");
      }
      byte[] bytes = content.text().getBytes(UTF_8);
      return new Transfer(
          destination, "receive_file " + bytes.length + " 0", (offer, out) -> out.write(bytes));
    }
    String path = ((Content.LocalPath) upload.source()).path();
    Source source = source(path);
    String name = path.substring(path.lastIndexOf('/') + 1);
    String trimmed = destination.replaceFirst("(?<=[^/])/+\\z", "");
    if (source.folder()) {
      return new Transfer(
          trimmed,
          "receive_folder " + ShellText.quote(name.matches("\\.\\.?|~") ? "" : name),
          (offer, out) -> FolderStream.send(source, offer, upload.mode(), out));
    }
    return new Transfer(
        intoFolder ? trimmed + "/" + name : destination,
        "receive_file " + source.size() + " " + source.executeBits(),
        (offer, out) -> source.read(out::write));
  }

  private Source source(String path) throws BadStepException {
    if (path.isEmpty()) {
      throw new BadStepException("the source is empty");
    }
    try {
      return Source.at(workplace.resolve(path));
    } catch (InvalidPathException e) {
      throw BadStepException.unreadable(path, e);
    }
  }

  private Outcome carryOut(Transfer transfer)
      throws IOException, InterruptedException, BadStepException {
    boolean late = errand.overdue();
    Integer mode = upload.mode();
    String script =
        ShellText.UPLOAD
            + assign("mode", mode == null ? "" : Integer.toOctalString(mode))
            + ("target=" + ShellText.hostPath(transfer.target()) + "\n")
            + (late ? "decide timeout\n" : "")
            + transfer.receiver();
    try (Exchange exchange = errand.enter(errand.attempt().id(), script)) {
      Runnable cancelTimer =
          errand
              .timeLeft()
              .filter(left -> !late)
              .map(left -> Background.after(left.plus(Duration.ofMillis(10)), exchange::close))
              .orElse(() -> {});
      try {
        return converse(exchange, transfer.sender());
      } finally {
        cancelTimer.run();
      }
    } catch (IOException e) {
      // Only the host knows whether it landed in time.
      if (!late && errand.overdue()) {
        return carryOut(transfer);
      }
      throw e;
    }
  }

  private Outcome converse(Exchange exchange, Sender sender)
      throws IOException, InterruptedException, BadStepException {
    Event answer = exchange.next();
    if (answer.is("ready")) {
      if (++starts <= FRESH_STARTS) {
        errand.madeContact();
      }
      answer = send(exchange, sender, answer.detail());
    }
    return switch (answer.name()) {
      case "absent" -> errand.absent(answer.detail());
      case "ended" -> errand.outcome(answer.detail());
      default -> failed(exchange.explain(answer.detail()));
    };
  }

  private static Event send(Exchange exchange, Sender sender, String offer)
      throws IOException, InterruptedException, BadStepException {
    try {
      OutputStream out = new BufferedOutputStream(exchange.input(), 64 * 1024);
      sender.send(offer, out);
      out.close();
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
