package dev.sutler.cli.terminal;

import java.util.concurrent.CompletableFuture;

/** Signals that a test sends. Each is delivered as soon as the command listens for it. */
public final class Keyboard implements Interrupts {
  private final CompletableFuture<Runnable> interrupt = new CompletableFuture<>();

  @Override
  public void onInterrupt(Runnable handler) {
    interrupt.complete(handler);
  }

  @Override
  public void onTerminate(Runnable handler) {}

  public void pressCtrlC() {
    interrupt.thenAccept(Runnable::run);
  }
}
