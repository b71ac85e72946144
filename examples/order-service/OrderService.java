import dev.sutler.client.RefusedException;
import dev.sutler.client.RunFailedException;
import dev.sutler.client.RunHandle;
import dev.sutler.client.SutlerClient;
import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.Detail;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.RunKind;
import dev.sutler.schemas.RunRequest;
import dev.sutler.schemas.Source;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Orders a machine from Sutler's catalog, and reports on it until it is ready. */
public final class OrderService {

  private final String order;
  private final CountDownLatch ended = new CountDownLatch(1);

  private OrderService(String order) {
    this.order = order;
  }

  public static void main(String[] arguments) throws InterruptedException {
    if (arguments.length != 3) {
      System.err.println("Usage: OrderService TEMPORAL_ADDRESS KAFKA_ADDRESS ORDER");
      System.exit(2);
    }
    OrderService service = new OrderService(arguments[2]);
    WorkflowServiceStubs temporal =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder().setTarget(arguments[0]).build());
    int status = 0;
    // A service that stays up would have one group for all its orders.
    try (Subscription events =
        Subscription.builder(Map.of("bootstrap.servers", arguments[1]), "orders." + service.order)
            .start(service::report)) {
      if (!events.awaitReady(Duration.ofMinutes(1))) {
        throw new IllegalStateException("Kafka does not answer at " + arguments[1]);
      }
      service.fulfil(new SutlerClient(temporal, "default"));
    } catch (RefusedException | RunFailedException e) {
      System.err.println("The order failed: " + e.getMessage());
      status = 1;
    } finally {
      temporal.shutdownNow();
    }
    System.exit(status);
  }

  private void fulfil(SutlerClient sutler) throws InterruptedException {
    RunRequest request =
        RunRequest.forStack(order)
            .source(new Source.Catalog("web"))
            .correlationId(order)
            .actor("order-service")
            .build();
    // The order is the run's id, so placing it again makes no second machine.
    RunHandle run = sutler.start(RunKind.APPLY, order, request);
    String address = run.await().outputs().get("address").asText();
    // Events trail the result by a moment, and a repeated order has none.
    ended.await(10, TimeUnit.SECONDS);
    System.out.println(order + " is ready at " + address);
  }

  private void report(Event event) {
    if (!order.equals(event.origin().correlationId())) {
      return;
    }
    System.out.println(event.type() + (event.subject() == null ? "" : " " + event.subject()));
    if (event.detail() instanceof Detail.Taint taint) {
      System.out.println("  " + taint.cause());
    } else if (event.detail() instanceof Detail.RunEnded) {
      ended.countDown();
    }
  }
}
