package dev.sutler.client.events;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands the records of one assignment to the receiver. It has a thread of its own, so that the
 * consumer goes on polling, and stays in its group, however long the receiver takes.
 */
final class RecordDelivery {
  private static final Logger LOG = LoggerFactory.getLogger(RecordDelivery.class);
  private static final long MOST_WAITING_BYTES = 16 << 20;
  private static final int RECORD_OVERHEAD_BYTES = 256;
  private static final Duration GRACE = Duration.ofSeconds(3);
  private static final Duration LULL = Duration.ofMillis(500);
  private static final int MOST_WAITS_FOR_LULL = 16;

  private final BlockingQueue<ConsumerRecord<byte[], byte[]>> waiting = new LinkedBlockingQueue<>();
  private final AtomicLong waitingBytes = new AtomicLong();
  private final Map<Integer, Long> done = new ConcurrentHashMap<>();
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final String group;
  private final Receiver receiver;
  private final Deduplicator deduplicator;
  private final Thread thread;

  RecordDelivery(String group, Receiver receiver, Deduplicator deduplicator) {
    this.group = group;
    this.receiver = receiver;
    this.deduplicator = deduplicator;
    this.thread = new Thread(this::run, group + "-receiver");
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  void add(ConsumerRecord<byte[], byte[]> record) {
    waitingBytes.addAndGet(weight(record));
    waiting.add(record);
  }

  boolean isFull() {
    return waitingBytes.get() > MOST_WAITING_BYTES;
  }

  /** False once an {@link Error} has ended its thread. */
  boolean isAlive() {
    return thread.isAlive();
  }

  /** By partition, the offset before which everything has been received. */
  Map<Integer, Long> done() {
    return Map.copyOf(done);
  }

  /** Gives a batch that is under way a moment to end, so that it need not be delivered again. */
  void stop() {
    stopping.countDown();
    awaitEnd();
    thread.interrupt();
    awaitEnd();
  }

  private void awaitEnd() {
    try {
      thread.join(GRACE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void run() {
    try {
      while (stopping.getCount() > 0) {
        ConsumerRecord<byte[], byte[]> first = waiting.poll(100, TimeUnit.MILLISECONDS);
        if (first == null) {
          continue;
        }
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>(List.of(first));
        if (deduplicator.isDue(first)) {
          Duration gathering = receiver.gathering();
          if (stopsWithin(gathering) || (!gathering.isZero() && stopsBeforeLull())) {
            return;
          }
          waiting.drainTo(records, receiver.largestBatch() - 1);
        }
        records.forEach(record -> waitingBytes.addAndGet(-weight(record)));
        deliver(deduplicator.toBatch(records));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Waits while records keep coming, so that the events of one transaction stay in one batch. */
  private boolean stopsBeforeLull() throws InterruptedException {
    int before = -1;
    for (int waits = 0; waits < MOST_WAITS_FOR_LULL && waiting.size() != before; waits++) {
      before = waiting.size();
      if (stopsWithin(LULL)) {
        return true;
      }
    }
    return false;
  }

  private void deliver(Batch batch) throws InterruptedException {
    Backoff backoff = new Backoff();
    while (!batch.nextOffsets().isEmpty()) {
      try {
        receiver.receive(batch, () -> deduplicator.preview(waiting.stream()));
        deduplicator.received(batch, receiver::takeSetAside);
        done.putAll(batch.nextOffsets());
        return;
      } catch (InterruptedException e) {
        throw e;
      } catch (Exception e) {
        Duration wait = backoff.next();
        LOG.warn("{} tries again in {} ms: {}", group, wait.toMillis(), e.toString());
        if (stopsWithin(wait)) {
          return;
        }
      }
    }
  }

  private boolean stopsWithin(Duration time) throws InterruptedException {
    return stopping.await(time.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static long weight(ConsumerRecord<byte[], byte[]> record) {
    return (long) record.serializedValueSize() + RECORD_OVERHEAD_BYTES;
  }
}
