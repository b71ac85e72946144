package dev.sutler.server.local;

import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;

/** Stands in for the worker where only its process matters: logs its environment, and waits. */
final class IdleWorker {
  private IdleWorker() {}

  public static void main(String[] arguments) throws InterruptedException {
    new TreeMap<>(System.getenv()).forEach((name, value) -> System.out.println(name + "=" + value));
    System.out.println("ready");
    new CountDownLatch(1).await();
  }
}
