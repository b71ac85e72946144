package dev.sutler.cli.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.server.settings.Home;
import dev.sutler.server.settings.Settings;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server is a stand-in that notes the key it is sent: the development server checks none. */
class TemporalCredentialsTest {
  private final List<String> authorizations = new CopyOnWriteArrayList<>();
  private final Map<String, String> variables = new HashMap<>();
  @TempDir Path folder;
  private Server server;
  private TlsProxy proxy;

  @BeforeEach
  void serve() throws Exception {
    HealthStatusManager health = new HealthStatusManager();
    health.setStatus(WorkflowServiceGrpc.SERVICE_NAME, ServingStatus.SERVING);
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .addService(health.getHealthService())
            .intercept(new Doorkeeper())
            .build()
            .start();
    proxy = new TlsProxy(server.getPort(), folder);
    variables.putAll(proxy.settings());
  }

  @AfterEach
  void stop() throws Exception {
    proxy.close();
    server.shutdownNow();
  }

  @Test
  void sendsTheApiKeyThatAFileHolds() throws Exception {
    variables.put(
        "TEMPORAL_API_KEY_FILE", Files.writeString(folder.resolve("api"), "hunter2\n").toString());

    call();

    assertThat(authorizations).containsOnly("Bearer hunter2");
  }

  @Test
  void isTurnedAwayWithoutItsCertificate() {
    variables.keySet().removeIf(name -> name.startsWith("TEMPORAL_TLS_CLIENT_"));

    assertThatThrownBy(this::call).isInstanceOf(StatusRuntimeException.class);
    assertThat(authorizations).isEmpty();
  }

  @Test
  void refusesAKeyThatIsNoKeyByName() throws Exception {
    Files.writeString(Path.of(variables.get("TEMPORAL_TLS_CLIENT_KEY_PATH")), "hunter2");

    assertThatThrownBy(this::call).hasMessageContaining("TEMPORAL_TLS_");
  }

  private void call() {
    WorkflowServiceStubs service = Settings.of(new Home(folder), variables).connectToTemporal();
    try {
      service.healthCheck();
    } finally {
      service.shutdownNow();
    }
  }

  private final class Doorkeeper implements ServerInterceptor {
    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
      authorizations.add(
          String.valueOf(
              headers.get(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER))));
      return next.startCall(call, headers);
    }
  }
}
