package dev.sutler.cli.terminal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;

/**
 * This process's own signals. A shutdown hook could neither tell Ctrl-C, which cancels a run, from
 * SIGTERM, which only leaves it, nor choose the exit status.
 */
public final class Signals implements Interrupts {
  @Override
  public void onInterrupt(Runnable handler) {
    handle("INT", handler);
  }

  @Override
  public void onTerminate(Runnable handler) {
    handle("TERM", handler);
  }

  @Override
  public void onResize(Consumer<WindowSize> listener) {
    Runnable measuring =
        () -> {
          // Each signal has a thread of its own, and an older size must not arrive last.
          synchronized (this) {
            listener.accept(WindowSize.measure());
          }
        };
    handle("WINCH", measuring);
    Thread first = new Thread(measuring, "window");
    first.setDaemon(true);
    first.start();
    // Whoever asks draws a footer, which SIGTERM would leave under the shell's prompt.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.print(Footer.ERASE_BELOW)));
  }

  // The JDK exports sun.misc.Signal for want of any other way, yet javac gives whoever names it a
  // warning that cannot be suppressed.
  private static void handle(String name, Runnable handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> listener = Class.forName("sun.misc.SignalHandler");
      MethodHandle run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
              .bindTo(handler);
      signal
          .getMethod("handle", signal, listener)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance(name),
              MethodHandleProxies.asInterfaceInstance(
                  listener, MethodHandles.dropArguments(run, 0, signal)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This JVM lets no program handle SIG" + name, e);
    }
  }
}
