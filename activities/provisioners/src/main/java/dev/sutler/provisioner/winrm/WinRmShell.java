package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.HostLogin;
import dev.sutler.provisioner.transport.Shell;
import dev.sutler.provisioner.transport.TailBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The streams of a running command. No request is repeated after it was lost, as that could double
 * input or skip output: the streams fail instead.
 *
 * <p>Each shell is its own login, since HTTP cannot tell whether the machine restarted between two.
 */
final class WinRmShell implements Shell, HostLogin {
  private final RemoteCommand command;
  private final CommandInput input = new CommandInput(this::send);
  private final CommandOutput output = new CommandOutput();
  private final TailBuffer errors = new TailBuffer();
  private final CompletableFuture<Void> gone = new CompletableFuture<>();
  private final Set<Future<?>> requests = new HashSet<>();
  private @Nullable String stopped;

  private WinRmShell(RemoteCommand command) {
    this.command = command;
  }

  static WinRmShell of(RemoteCommand command) {
    WinRmShell shell = new WinRmShell(command);
    synchronized (shell) {
      shell.requests.add(BackgroundThreads.call(shell::receive));
    }
    return shell;
  }

  @Override
  public OutputStream input() {
    return input;
  }

  @Override
  public InputStream output() {
    return output;
  }

  @Override
  public String errors() {
    return errors.text();
  }

  @Override
  public HostLogin login() {
    return this;
  }

  @Override
  public void close() {
    stop("the shell was closed");
  }

  /** Completes once the host has been told to delete the shell. */
  CompletableFuture<Void> gone() {
    return gone;
  }

  private boolean receive() throws InterruptedException {
    try {
      SoapReply reply;
      do {
        reply = command.receive();
        byte[] complaints = reply.stream("stderr");
        errors.write(complaints, 0, complaints.length);
        output.add(reply.stream("stdout"));
      } while (!reply.done());
      output.end(null);
      return true;
    } catch (ProtocolException e) {
      stop(FailureExplanations.broken(e).reason());
    } catch (IOException | RuntimeException e) {
      stop(String.valueOf(e.getMessage()));
    }
    return false;
  }

  /** The request has a thread of its own, which {@link #stop} is free to interrupt. */
  @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
  private void send(byte[] piece, boolean last) throws IOException {
    Future<SoapReply> request;
    synchronized (this) {
      if (stopped != null) {
        throw new IOException(stopped);
      }
      request = BackgroundThreads.call(() -> command.send(piece, last));
      requests.add(request);
    }
    try {
      request.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(stop("sending input was interrupted"));
    } catch (CancellationException e) {
      throw new IOException(stop("the shell was closed"), e);
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (!(cause instanceof SoapFault fault)) {
        throw new IOException(stop(String.valueOf(cause.getMessage())), cause);
      }
      String reason = "the command did not take its input: " + fault.getMessage();
      if (fault.timedOut() || fault.overQuota()) {
        throw new IOException(stop(reason), fault);
      }
      // The command has ended or closed its input. Its output, which may say why, stays readable.
      if (piece.length > 0) {
        throw new IOException(reason, fault);
      }
    } finally {
      synchronized (this) {
        requests.remove(request);
      }
    }
  }

  /** Fails both streams and clears up on the host. Returns the first reason that was given. */
  private synchronized String stop(String reason) {
    if (stopped == null) {
      stopped = reason;
      output.end(new IOException(reason));
      requests.forEach(request -> request.cancel(true));
      BackgroundThreads.run(
          () -> {
            try {
              command.end();
            } finally {
              gone.complete(null);
            }
          });
    }
    return stopped;
  }
}
