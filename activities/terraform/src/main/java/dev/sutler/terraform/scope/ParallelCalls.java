package dev.sutler.terraform.scope;

import dev.sutler.language.diagnostic.Diagnostics;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Makes calls to providers at the same time. */
public final class ParallelCalls {
  private ParallelCalls() {}

  /**
   * Works on all items, at most {@code limit} at once, and reports their mistakes in their order.
   */
  public static <T> void forEach(
      List<T> items, int limit, Diagnostics diagnostics, Consumer<T> work) {
    if (limit == 1 || items.size() < 2) {
      items.forEach(item -> diagnostics.collect(() -> work.accept(item)));
      return;
    }
    ExecutorService threads = Executors.newFixedThreadPool(Math.min(limit, items.size()));
    try {
      List<CompletableFuture<Void>> calls =
          items.stream()
              .map(item -> CompletableFuture.runAsync(() -> work.accept(item), threads))
              .toList();
      calls.forEach(call -> diagnostics.collect(() -> await(call)));
    } finally {
      threads.shutdownNow();
    }
  }

  private static void await(CompletableFuture<Void> call) {
    try {
      call.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
