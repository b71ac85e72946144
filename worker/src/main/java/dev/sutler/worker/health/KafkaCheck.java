package dev.sutler.worker.health;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;

/** Asks Kafka for its brokers, which needs valid credentials but no permission. */
record KafkaCheck(Map<String, String> properties) implements Callable<Boolean> {
  // A new client each time: none can be made while the broker's name has no address.
  @Override
  public Boolean call() throws ExecutionException, InterruptedException, TimeoutException {
    Admin admin = Admin.create(new HashMap<>(properties));
    try {
      return !admin
          .describeCluster()
          .nodes()
          .get(Probe.PATIENCE_SECONDS, TimeUnit.SECONDS)
          .isEmpty();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  @Override
  public String toString() {
    return "KafkaCheck";
  }
}
