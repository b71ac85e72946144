package dev.sutler.server.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.sutler.base.testing.Installed;
import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import io.grpc.Server;
import io.grpc.Status.Code;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.temporal.api.operatorservice.v1.ListSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.OperatorServiceGrpc;
import io.temporal.api.workflowservice.v1.CountWorkflowExecutionsRequest;
import io.temporal.api.workflowservice.v1.CountWorkflowExecutionsResponse;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeNamespaceResponse;
import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import io.temporal.api.workflowservice.v1.GetSystemInfoResponse;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A stand-in for Temporal Cloud, which serves a namespace key neither health checks nor operators'
 * calls.
 */
class TemporalReadinessTest {
  @TempDir Path folder;
  private volatile String version = "1.28.0";
  private volatile String missing = "nothing";
  private Server server;

  @BeforeEach
  void serve() throws IOException {
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(new OneNamespace())
            .build()
            .start();
  }

  @AfterEach
  void stop() {
    server.shutdownNow();
  }

  @Test
  void needsNoRightBeyondTheNamespace() {
    assertThatCode(() -> await("team")).doesNotThrowAnyException();
    assertThatThrownBy(() -> await("other")).hasMessageContaining("has no namespace other");
  }

  @Test
  void refusesAnOldServer() {
    version = "1.9.2";

    assertThatThrownBy(() -> await("team"))
        .hasMessageContaining("version 1.9, and Sutler needs 1.28");
  }

  @Test
  void namesTheSearchAttributeThatItCannotRegister() {
    missing = "SutlerActor";

    assertThatThrownBy(() -> await("team"))
        .hasMessageContaining("lacks the search attributes SutlerActor, and");
  }

  @Test
  void registersTheSearchAttributesThatARealServerLacks() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process real = startTemporal(port);
    Settings settings =
        Settings.of(new Home(folder), Map.of("TEMPORAL_ADDRESS", "127.0.0.1:" + port));
    WorkflowServiceStubs service = settings.connectToTemporal();
    try {
      assertThat(real.inputReader().lines().anyMatch(line -> line.contains("Server: "))).isTrue();

      TemporalReadiness.await(settings, Duration.ofMinutes(1));

      assertThat(
              OperatorServiceGrpc.newBlockingStub(service.getRawChannel())
                  .listSearchAttributes(
                      ListSearchAttributesRequest.newBuilder().setNamespace("default").build())
                  .getCustomAttributesMap())
          .containsKeys("SutlerStack", "SutlerPhase", "SutlerActor", "SutlerCorrelationId");
    } finally {
      service.shutdownNow();
      real.destroyForcibly();
    }
  }

  private static Process startTemporal(int port) throws IOException {
    Path program = Installed.program("temporal").orElseGet(() -> abort("put temporal on PATH"));
    return new ProcessBuilder(
            program.toString(),
            "server",
            "start-dev",
            "--headless",
            "--ip=127.0.0.1",
            "--port=" + port)
        .redirectError(Redirect.DISCARD)
        .start();
  }

  private void await(String namespace) {
    Map<String, String> variables =
        Map.of(
            "TEMPORAL_ADDRESS", "127.0.0.1:" + server.getPort(), "TEMPORAL_NAMESPACE", namespace);
    TemporalReadiness.await(Settings.of(new Home(folder), variables), Duration.ZERO);
  }

  private final class OneNamespace extends WorkflowServiceGrpc.WorkflowServiceImplBase {
    @Override
    public void getSystemInfo(
        GetSystemInfoRequest request, StreamObserver<GetSystemInfoResponse> out) {
      answer(out, GetSystemInfoResponse.newBuilder().setServerVersion(version).build());
    }

    @Override
    public void describeNamespace(
        DescribeNamespaceRequest request, StreamObserver<DescribeNamespaceResponse> out) {
      if (request.getNamespace().equals("team")) {
        answer(out, DescribeNamespaceResponse.getDefaultInstance());
      } else {
        out.onError(Code.NOT_FOUND.toStatus().asException());
      }
    }

    @Override
    public void countWorkflowExecutions(
        CountWorkflowExecutionsRequest request,
        StreamObserver<CountWorkflowExecutionsResponse> out) {
      if (request.getQuery().contains(missing)) {
        out.onError(Code.INVALID_ARGUMENT.toStatus().asException());
      } else {
        answer(out, CountWorkflowExecutionsResponse.getDefaultInstance());
      }
    }

    private <T> void answer(StreamObserver<T> out, T response) {
      out.onNext(response);
      out.onCompleted();
    }
  }
}
