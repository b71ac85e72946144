package dev.sutler.provisioner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.RetryPolicy;
import dev.sutler.base.step.SshConnection;
import dev.sutler.base.step.Step;
import dev.sutler.base.step.StepAction;
import dev.sutler.provisioner.attempt.Attempt;
import dev.sutler.provisioner.attempt.AttemptOutcome;
import dev.sutler.provisioner.attempt.ExecutionTarget;
import dev.sutler.provisioner.attempt.OutputSink;
import dev.sutler.provisioner.attempt.ReachResult;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.terraform.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One target, driven the way a worker drives it. */
public final class Rig implements AutoCloseable {
  public static final AttemptOutcome SUCCEEDED = new AttemptOutcome.Succeeded(null);

  final ExecutionTarget target;
  public final RecordedOutput output = new RecordedOutput();
  Provisioners provisioners;
  private final Path folder;
  private final Path attempts;
  private ExecutorService followers = Executors.newCachedThreadPool();

  public Rig(Path folder, Path attempts, HostConnection connection) {
    this.folder = folder;
    this.attempts = attempts;
    this.target = new ExecutionTarget(UUID.randomUUID().toString(), connection, PinnedKeys.NONE);
    this.provisioners = open();
  }

  private Provisioners open() {
    return Provisioners.open(
        folder, Map.of("PATH", System.getenv("PATH"), "FROM_RUN", "run"), attempts);
  }

  static HostConnection connection(Sandbox host, int port, Duration timeout, String scriptPath) {
    return new SshConnection(
        new SshConnection.Hop(
            host.host(), port, host.user(), null, host.privateKey(), null, host.hostKey()),
        null,
        null,
        null,
        false,
        timeout,
        scriptPath);
  }

  static HostConnection connection(Sandbox host) {
    return connection(host, host.port(), Duration.ofMinutes(1), null);
  }

  static Step step(StepAction action) {
    return step(action, null, null, null);
  }

  static Step step(StepAction action, Duration timeout, String unless, String capture) {
    return new Step(action, RetryPolicy.ONCE, false, timeout, unless, capture, List.of());
  }

  static void waitUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20)).until(condition);
  }

  public Attempt attempt(Step step) {
    ReachResult reach = provisioners.reach(target);
    assertThat(reach).isInstanceOf(ReachResult.Reached.class);
    String bootId = ((ReachResult.Reached) reach).bootId();
    return new Attempt(target, UUID.randomUUID().toString(), step, bootId, Instant.now());
  }

  AttemptOutcome run(StepAction action) throws InterruptedException {
    return run(step(action));
  }

  public AttemptOutcome run(Step step) throws InterruptedException {
    return run(attempt(step));
  }

  AttemptOutcome run(Attempt attempt) throws InterruptedException {
    return provisioners.run(attempt, output);
  }

  Future<AttemptOutcome> start(Attempt attempt) {
    return start(attempt, output);
  }

  Future<AttemptOutcome> start(Attempt attempt, OutputSink sink) {
    return followers.submit(() -> provisioners.run(attempt, sink));
  }

  /** Drops everything that the worker knew. */
  void replaceWorker() {
    followers.shutdownNow();
    waitUntil(followers::isTerminated);
    provisioners.close();
    followers = Executors.newCachedThreadPool();
    provisioners = open();
  }

  @Override
  public void close() {
    followers.shutdownNow();
    provisioners.cleanUp(target);
    provisioners.close();
  }
}
