package dev.sutler.worker.terminal;

/** The user's requests to stop. One that no command has asked to hear ends the process. */
public interface Interrupts {
  /** From now on, each Ctrl-C calls the handler, on another thread. */
  void onInterrupt(Runnable handler);

  /** From now on, each SIGTERM calls the handler, on another thread. */
  void onTerminate(Runnable handler);
}
