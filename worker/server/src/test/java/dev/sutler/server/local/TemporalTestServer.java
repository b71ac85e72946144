package dev.sutler.server.local;

import dev.sutler.server.logging.ServerLogging;
import dev.sutler.workflows.SearchKeys;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.InsecureServerCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.api.operatorservice.v1.AddSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.OperatorServiceGrpc;
import io.temporal.api.workflowservice.v1.RespondWorkflowTaskCompletedRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.common.SearchAttributeKey;
import io.temporal.internal.testservice.TestServicesStarter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.stream.Stream;

/**
 * The SDK's test server, in real time, for tests that need no real Temporal. It is put together
 * here because the SDK's own launcher listens on every interface.
 */
public final class TemporalTestServer implements AutoCloseable {
  private final TestServicesStarter services =
      new TestServicesStarter(/* lockTimeSkipping= */ true, 0);
  private final Server server;

  /** Starts it in this process, on a loopback port; on any that is free, given 0. */
  public TemporalTestServer(int port) throws IOException {
    HealthStatusManager health = new HealthStatusManager();
    health.setStatus(WorkflowServiceGrpc.SERVICE_NAME, ServingStatus.SERVING);
    NettyServerBuilder builder =
        NettyServerBuilder.forAddress(Ports.loopback(port), InsecureServerCredentials.create())
            .addService(health.getHealthService());
    services.getServices().forEach(builder::addService);
    builder.intercept(new NoStickyQueues());
    server = builder.build().start();
    addSearchAttributes(Ports.loopback(server.getPort()));
  }

  /** Takes the arguments of {@code temporal server start-dev}, and heeds only the port. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    ServerLogging.sendTo(System.out);
    String port =
        Stream.of(arguments).filter(word -> word.startsWith("--port=")).findFirst().orElseThrow();
    try (TemporalTestServer temporal =
        new TemporalTestServer(Integer.parseInt(port.substring("--port=".length())))) {
      System.out.println("Server: " + temporal.address());
      temporal.server.awaitTermination();
    }
  }

  /** Where it listens, as {@code host:port}. */
  public String address() {
    return Ports.HOST + ":" + server.getPort();
  }

  @Override
  public void close() {
    server.shutdownNow();
    services.close();
  }

  /**
   * The test server never times a sticky queue out, so a run would wait for its dead worker for
   * ever.
   */
  private static final class NoStickyQueues implements ServerInterceptor {
    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
      return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
        @Override
        @SuppressWarnings("unchecked") // The request keeps its type.
        public void onMessage(Q request) {
          super.onMessage(
              request instanceof RespondWorkflowTaskCompletedRequest completed
                  ? (Q) completed.toBuilder().clearStickyAttributes().build()
                  : request);
        }
      };
    }
  }

  private static void addSearchAttributes(InetSocketAddress address) {
    AddSearchAttributesRequest.Builder request = AddSearchAttributesRequest.newBuilder();
    for (SearchAttributeKey<?> key : SearchKeys.ALL) {
      request.putSearchAttributes(key.getName(), IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD);
    }
    ManagedChannel channel = NettyChannelBuilder.forAddress(address).usePlaintext().build();
    try {
      OperatorServiceGrpc.newBlockingStub(channel).addSearchAttributes(request.build());
    } finally {
      channel.shutdown();
    }
  }
}
