package dev.sutler.activities.provision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sutler.activities.provision.transport.Pins;
import dev.sutler.activities.sandbox.Sandbox;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Connection;
import dev.sutler.activities.step.Retry;
import dev.sutler.activities.step.SshConnection;
import dev.sutler.activities.step.Step;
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

/** One visit, driven the way a worker drives it. */
final class Rig implements AutoCloseable {
  static final Outcome SUCCEEDED = new Outcome.Succeeded(null);

  final Visit visit;
  final Recording output = new Recording();
  Provisioners provisioners;
  private final Path folder;
  private final Path attempts;
  private ExecutorService followers = Executors.newCachedThreadPool();

  Rig(Path folder, Path attempts, Connection connection) {
    this.folder = folder;
    this.attempts = attempts;
    this.visit = new Visit(UUID.randomUUID().toString(), connection, Pins.NONE);
    this.provisioners = open();
  }

  private Provisioners open() {
    return Provisioners.open(
        folder, Map.of("PATH", System.getenv("PATH"), "FROM_RUN", "run"), attempts);
  }

  static Connection connection(Sandbox host, int port, Duration timeout, String scriptPath) {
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

  static Connection connection(Sandbox host) {
    return connection(host, host.port(), Duration.ofMinutes(1), null);
  }

  static Step step(Action action) {
    return step(action, null, null, null);
  }

  static Step step(Action action, Duration timeout, String unless, String capture) {
    return new Step(action, Retry.ONCE, false, timeout, unless, capture, List.of());
  }

  static void waitUntil(Callable<Boolean> condition) {
    await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(20)).until(condition);
  }

  Attempt attempt(Step step) {
    Reach reach = provisioners.reach(visit);
    assertThat(reach).isInstanceOf(Reach.Reached.class);
    String bootId = ((Reach.Reached) reach).bootId();
    return new Attempt(visit, UUID.randomUUID().toString(), step, bootId, Instant.now());
  }

  Outcome run(Action action) throws InterruptedException {
    return run(step(action));
  }

  Outcome run(Step step) throws InterruptedException {
    return run(attempt(step));
  }

  Outcome run(Attempt attempt) throws InterruptedException {
    return provisioners.run(attempt, output);
  }

  Future<Outcome> start(Attempt attempt) {
    return start(attempt, output);
  }

  Future<Outcome> start(Attempt attempt, OutputSink sink) {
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
    provisioners.leave(visit);
    provisioners.close();
  }
}
