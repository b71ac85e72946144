package dev.sutler.server.local;

import io.grpc.ManagedChannel;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.temporal.api.workflowservice.v1.ListOpenWorkflowExecutionsRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Questions put to the local stack's servers themselves, where a pid cannot tell. */
final class ReadinessProbes {
  static final Duration LIMIT = Duration.ofSeconds(30);

  // The shortest requests that each server answers, so that no client library has to be loaded:
  // HTTP/2's preface, and version 0 of Kafka's ApiVersions (size, key, version, id, no name).
  private static final byte[] HTTP2_PREFACE =
      "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] API_VERSIONS =
      ByteBuffer.allocate(14)
          .putInt(10)
          .putShort((short) 18)
          .putShort((short) 0)
          .putInt(1)
          .putShort((short) -1)
          .array();

  private ReadinessProbes() {}

  /** False for a server that is frozen: its port still accepts, but nothing replies. */
  static boolean answers(LocalService service, Ports ports) {
    return switch (service) {
      case TEMPORAL -> replies(ports.temporal(), HTTP2_PREFACE);
      case KAFKA -> replies(ports.kafka(), API_VERSIONS);
      case WORKER -> true;
    };
  }

  /** Whether Temporal says that no run is open. */
  static boolean isIdle(Ports ports) {
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(Ports.loopback(ports.temporal())).usePlaintext().build();
    try {
      return WorkflowServiceGrpc.newBlockingStub(channel)
              .withDeadlineAfter(LIMIT.toSeconds(), TimeUnit.SECONDS)
              .listOpenWorkflowExecutions(
                  ListOpenWorkflowExecutionsRequest.newBuilder()
                      .setNamespace("default")
                      .setMaximumPageSize(1)
                      .build())
              .getExecutionsCount()
          == 0;
    } catch (StatusRuntimeException e) {
      return false;
    } finally {
      channel.shutdownNow();
    }
  }

  private static boolean replies(int port, byte[] request) {
    try (Socket socket = new Socket()) {
      socket.connect(Ports.loopback(port), (int) LIMIT.toMillis());
      socket.setSoTimeout((int) LIMIT.toMillis());
      socket.getOutputStream().write(request);
      return socket.getInputStream().read() >= 0;
    } catch (IOException e) {
      return false;
    }
  }
}
