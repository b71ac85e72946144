package dev.sutler.provisioner.winrm;

import dev.sutler.provisioner.transport.BackgroundThreads;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.IOException;
import java.time.Duration;

/** A command line in a shell of its own on the host. Every method blocks. */
record RemoteCommand(WinRmEndpoint endpoint, String shell, String id) {
  private static final Duration GREETING_LIMIT = Duration.ofSeconds(30);
  private static final Duration BETWEEN_DELETES = Duration.ofSeconds(2);
  private static final int DELETE_TRIES = 3;

  static RemoteCommand start(WinRmEndpoint endpoint, String commandLine, Duration greetingLimit)
      throws UnreachableException {
    try {
      String shell = endpoint.call(SoapRequest.create(), greetingLimit).shellId();
      try {
        SoapReply started = endpoint.call(SoapRequest.command(shell, commandLine), greetingLimit);
        return new RemoteCommand(endpoint, shell, started.commandId());
      } catch (IOException e) {
        BackgroundThreads.run(() -> delete(endpoint, shell));
        throw e;
      }
    } catch (SoapFault e) {
      throw FailureExplanations.fault(endpoint.account(), e);
    } catch (UnreachableException e) {
      throw e;
    } catch (IOException e) {
      throw FailureExplanations.broken(e);
    }
  }

  SoapReply send(byte[] input, boolean end) throws IOException {
    return endpoint.call(SoapRequest.send(shell, id, input, end), GREETING_LIMIT);
  }

  /** Waits for output or for the command's end, however long that takes. */
  SoapReply receive() throws IOException {
    while (true) {
      try {
        return endpoint.call(SoapRequest.receive(shell, id), GREETING_LIMIT);
      } catch (SoapFault e) {
        if (!e.timedOut()) {
          throw new IOException("the host ended the shell: " + e.getMessage(), e);
        }
      }
    }
  }

  /** Ends the command if it still runs, and frees its shell. */
  void end() {
    try {
      endpoint.call(SoapRequest.terminate(shell, id), GREETING_LIMIT);
    } catch (IOException e) {
      // Deleting the shell ends the command too.
    }
    delete(endpoint, shell);
  }

  /** A shell that cannot be reached is left to its idle timeout. */
  private static void delete(WinRmEndpoint endpoint, String shell) {
    try {
      for (int tries = 1; !tryDelete(endpoint, shell) && tries < DELETE_TRIES; tries++) {
        Thread.sleep(BETWEEN_DELETES.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean tryDelete(WinRmEndpoint endpoint, String shell) {
    try {
      endpoint.call(SoapRequest.delete(shell), GREETING_LIMIT);
      return true;
    } catch (SoapFault e) {
      // Any other fault says that the shell is gone already.
      return !e.overQuota() && !e.timedOut();
    } catch (UnreachableException e) {
      return false;
    }
  }
}
