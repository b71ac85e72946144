package dev.sutler.cli.terminal;

import java.util.function.Consumer;

/** The user's requests to stop. One that no command has asked to hear ends the process. */
public interface Interrupts {
  /** From now on, each Ctrl-C calls the handler, on another thread. */
  void onInterrupt(Runnable handler);

  /** From now on, each SIGTERM calls the handler, on another thread. */
  void onTerminate(Runnable handler);

  /** Tells the listener the window's size, soon and after each change. With no window, never. */
  default void onResize(Consumer<WindowSize> listener) {}
}
