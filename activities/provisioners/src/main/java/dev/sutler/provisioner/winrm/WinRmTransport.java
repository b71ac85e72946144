package dev.sutler.provisioner.winrm;

import dev.sutler.base.step.HostConnection;
import dev.sutler.base.step.WinRmConnection;
import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.PinnedKeys;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.Transport;
import dev.sutler.provisioner.transport.UnreachableException;
import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The WinRM connections of one run. Each command line gets a shell of its own, which is deleted
 * when it is closed. A command may have begun even though {@link #start} failed, but it then gets
 * no input.
 */
public final class WinRmTransport implements Transport {
  private static final Duration SHORTEST_GREETING = Duration.ofSeconds(5);
  private static final Duration LONGEST_GREETING = Duration.ofSeconds(30);
  private static final Duration CLEARING_UP = Duration.ofSeconds(3);

  private final Map<WinRmAccount, WinRmEndpoint> endpoints = new HashMap<>();
  private final Set<WinRmShell> shells = ConcurrentHashMap.newKeySet();
  private final Set<CompletableFuture<WinRmShell>> starts = ConcurrentHashMap.newKeySet();
  private final Map<String, String> environment;
  private boolean closed;

  /** Connects to nothing yet. The run's environment says which hosts are behind a proxy. */
  public WinRmTransport(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  public Shell start(HostConnection connection, PinnedKeys pins, String commandLine)
      throws UnreachableException, InterruptedException {
    if (!(connection instanceof WinRmConnection winRm)) {
      throw new IllegalArgumentException("Not a WinRM connection: " + connection);
    }
    if (!SoapRequest.carries(commandLine)) {
      throw UnreachableException.never(
          "the command line holds a control character, which WinRM cannot carry");
    }
    CompletableFuture<WinRmShell> start = new CompletableFuture<>();
    WinRmEndpoint endpoint = enter(WinRmAccount.of(winRm), start);
    // An interrupt must not cut the requests short, or the shell that they make would be left.
    BackgroundThreads.run(
        () -> launch(endpoint, commandLine, greetingLimit(winRm.timeout()), start));
    try {
      return start.get();
    } catch (InterruptedException e) {
      start.cancel(false);
      var unused = start.thenAccept(WinRmShell::close);
      throw e;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnreachableException unreachable) {
        throw unreachable;
      }
      throw new IllegalStateException("The WinRM client failed", e);
    } finally {
      starts.remove(start);
    }
  }

  /** Closes every shell, and waits a few seconds at most for the hosts to delete them. */
  @Override
  public void close() {
    List<WinRmEndpoint> used;
    synchronized (this) {
      closed = true;
      used = List.copyOf(endpoints.values());
      endpoints.clear();
    }
    starts.forEach(start -> start.completeExceptionally(UnreachableException.closed()));
    shells.forEach(WinRmShell::close);
    try {
      CompletableFuture.allOf(
              shells.stream().map(WinRmShell::gone).toArray(CompletableFuture<?>[]::new))
          .get(CLEARING_UP.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      // The deletions go on in the background.
    }
    used.forEach(WinRmEndpoint::close);
  }

  private synchronized WinRmEndpoint enter(
      WinRmAccount account, CompletableFuture<WinRmShell> start) throws UnreachableException {
    if (closed) {
      throw UnreachableException.closed();
    }
    WinRmEndpoint endpoint = endpoints.get(account);
    if (endpoint == null) {
      endpoint = new WinRmEndpoint(account, environment);
      endpoints.put(account, endpoint);
    }
    starts.add(start);
    return endpoint;
  }

  private void launch(
      WinRmEndpoint endpoint,
      String commandLine,
      Duration limit,
      CompletableFuture<WinRmShell> start) {
    try {
      WinRmShell shell = WinRmShell.of(RemoteCommand.start(endpoint, commandLine, limit));
      shells.add(shell);
      var unused = shell.gone().thenRun(() -> shells.remove(shell));
      if (!start.complete(shell)) {
        shell.close();
      }
    } catch (UnreachableException | RuntimeException | Error e) {
      start.completeExceptionally(e);
    }
  }

  private static Duration greetingLimit(Duration timeout) {
    if (timeout.compareTo(SHORTEST_GREETING) < 0) {
      return SHORTEST_GREETING;
    }
    return timeout.compareTo(LONGEST_GREETING) < 0 ? timeout : LONGEST_GREETING;
  }
}
