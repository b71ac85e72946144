package dev.sutler.provisioner.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.host.AttemptPoller;
import dev.sutler.provisioner.host.LogReader;
import dev.sutler.provisioner.local.RunnerSpawner.End;
import dev.sutler.provisioner.protocol.Claim;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.HostMessage.State;
import dev.sutler.provisioner.protocol.HostRequest;
import dev.sutler.provisioner.protocol.PosixEncoder;
import dev.sutler.provisioner.protocol.ShellText;
import dev.sutler.provisioner.protocol.Verdict;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Starts an attempt on the worker and reads its files, as {@code follow.sh} does on a host. */
final class LocalAttemptPoller implements AttemptPoller {
  /** A poll ends after so many reads, so that a flood of output does not hold up a timeout. */
  private static final int READS_PER_POLL = 32;

  private static final int READ_BYTES = 128 * 1024;

  private final String at;
  private final boolean sameBoot;
  private @Nullable CompletableFuture<End> runner;
  private boolean behind = true;
  private long outRead;
  private long errRead;

  /** {@code at} is what the attempt's files start with. */
  LocalAttemptPoller(Path at, boolean sameBoot, HostRequest.Follow request) {
    this.at = at.toString();
    this.sameBoot = sameBoot;
    this.outRead = request.outOffset();
    this.errRead = Objects.requireNonNullElse(request.errOffset(), 0L);
  }

  boolean isToBeStarted() {
    return sameBoot && !file("claim").exists();
  }

  /** Starts a runner in a session of its own. Of several, one gets the claim and the others end. */
  void start(HostRequest.Follow request, @Nullable PlainCommand plain) throws IOException {
    runner =
        RunnerSpawner.get()
            .start(
                plain != null
                    ? plain.arguments(at, request.mark())
                    : List.of(
                        ShellText.assign("SUTLER_ATTEMPT", at) + PosixEncoder.runner(request)));
    behind = false;
  }

  /**
   * The process is judged before its output is read: if it was gone, what is read is all there is.
   */
  @Override
  public HostMessage poll(Duration pause, LogReader out, @Nullable LogReader err)
      throws IOException, InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    boolean refused = await(behind ? Duration.ZERO : pause);
    State found = state();
    Verdict verdict = Verdict.parse(firstLine(file("verdict")));
    behind = false;
    outRead = copy(file("out"), outRead, out);
    if (err != null) {
      errRead = copy(file("err"), errRead, err);
    }
    if (refused || behind) {
      return new HostMessage.Status(refused ? State.REFUSED : State.RUNNING, verdict);
    }
    return new HostMessage.Status(
        file("lost").exists() && file("verdict").exists() ? State.LOST : found, verdict);
  }

  /** Waits no longer than the runner lives, and returns whether it could not make its claim. */
  private boolean await(Duration pause) throws IOException, InterruptedException {
    CompletableFuture<End> ours = runner;
    if (ours == null) {
      Thread.sleep(pause.toMillis());
      return false;
    }
    End end;
    try {
      end = ours.get(pause.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException | ExecutionException stillRunning) {
      return false;
    }
    runner = null;
    if (end == End.FAILED) {
      throw new IOException("the worker cannot start a process");
    }
    return end == End.REFUSED;
  }

  private State state() throws IOException {
    if (!sameBoot) {
      return file("claim").exists() ? State.RESTARTED : State.MISSED;
    }
    Optional<Claim> claim = Claim.parse(firstLine(file("claim")));
    if (claim.isEmpty()) {
      return State.WAITING;
    }
    String stat = firstLine(new File("/proc/" + claim.get().processId() + "/stat"));
    return claim.get().isAliveIn(stat) ? State.RUNNING : State.GONE;
  }

  private long copy(File file, long from, LogReader log) throws IOException {
    long unread = file.length() - from;
    if (unread <= 0) {
      return from;
    }
    byte[] bytes = new byte[(int) Math.min(unread, READ_BYTES)];
    try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
      in.seek(from);
      for (int reads = 0; reads < READS_PER_POLL; reads++) {
        int count = in.read(bytes);
        if (count < 0) {
          return in.getFilePointer();
        }
        log.accept(bytes, 0, count);
      }
      behind = true;
      return in.getFilePointer();
    }
  }

  /** Empty unless the file is there and holds a whole line. */
  private static String firstLine(File file) throws IOException {
    if (!file.exists()) {
      return "";
    }
    try (InputStream in = new FileInputStream(file)) {
      String text = new String(in.readAllBytes(), UTF_8);
      return text.substring(0, Math.max(0, text.indexOf('\n')));
    } catch (IOException e) {
      // A lack of descriptors must not pass for a process that has gone.
      if (file.exists()) {
        throw e;
      }
      return "";
    }
  }

  private File file(String kind) {
    return new File(at + "." + kind);
  }
}
