package dev.sutler.server.remote;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sutler.base.http.HttpClients;
import dev.sutler.base.http.NetworkSettingException;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.server.settings.RemoteSettings;
import dev.sutler.server.settings.SettingsException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Optional;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** Makes one try at a call, and says of a failure whether another try is safe. Thread-safe. */
final class WorkerConnection implements AutoCloseable {
  /** A worker may refuse a long body unread, and its answer would be lost in the broken pipe. */
  private static final int LONGEST_UNANNOUNCED_BODY = 64 << 10;

  private final RemoteSettings settings;
  private final String version;
  private final CloseableHttpClient http;

  WorkerConnection(RemoteSettings settings, String version) {
    this.settings = settings;
    this.version = version;
    try {
      this.http = HttpClients.open(settings.url(), settings.network());
    } catch (NetworkSettingException e) {
      throw new SettingsException(
          String.valueOf(e.getMessage())
              .replace("SSL_CERT_FILE", RemoteSettings.CA_FILE + " or SSL_CERT_FILE"),
          e);
    }
  }

  /** Fails as unavailable only if the call may be made again. */
  @Nullable Object call(ServiceOperation operation, byte[] arguments) {
    HttpPost request = new HttpPost(settings.url() + "/v1/cli/" + operation.path());
    request.setHeader("Authorization", "Bearer " + settings.token());
    request.setEntity(new ByteArrayEntity(arguments, ContentType.APPLICATION_JSON));
    request.setConfig(
        RequestConfig.custom()
            .setProtocolUpgradeEnabled(false)
            .setExpectContinueEnabled(arguments.length > LONGEST_UNANNOUNCED_BODY)
            .build());
    try {
      return http.execute(request, response -> read(operation, response)).orElse(null);
    } catch (ConnectException
        | ConnectTimeoutException
        | NoRouteToHostException
        | UnknownHostException e) {
      throw away(e instanceof UnknownHostException ? "unknown host" : "no connection", e);
    } catch (JsonProcessingException e) {
      throw new ServiceException(
          Reason.FAILED,
          "The answer of the worker at %s cannot be read. Use a command line of the worker's build."
              .formatted(settings.url()),
          e);
    } catch (IOException e) {
      throw isOfTls(e) ? untrusted(e) : lostAnswer(operation, e);
    }
  }

  @Override
  public void close() {
    http.close(CloseMode.IMMEDIATE);
  }

  private Optional<Object> read(ServiceOperation operation, ClassicHttpResponse response)
      throws IOException {
    int status = response.getCode();
    Header workersVersion = response.getFirstHeader("Sutler-Version");
    if (workersVersion == null || response.getEntity() == null) {
      throw notFromTheWorker(operation, status);
    }
    if (!workersVersion.getValue().equals(version)) {
      throw failed(
          "The worker at %s is Sutler %s, and this command line is %s. Use a command line of the worker's version."
              .formatted(settings.url(), workersVersion.getValue(), version));
    }
    if (status == HttpStatus.SC_OK) {
      return Optional.ofNullable(
          CallJson.readResult(operation.method(), response.getEntity().getContent()));
    }
    throw CallFailure.read(status, response.getEntity().getContent());
  }

  /** The answer is a proxy's, or some other server's. */
  private ServiceException notFromTheWorker(ServiceOperation operation, int status) {
    return switch (status) {
      case HttpStatus.SC_TOO_MANY_REQUESTS, HttpStatus.SC_SERVICE_UNAVAILABLE ->
          away("status " + status, null);
      case HttpStatus.SC_BAD_GATEWAY, HttpStatus.SC_GATEWAY_TIMEOUT -> lostAnswer(operation, null);
      case HttpStatus.SC_REQUEST_TOO_LONG ->
          failed("A proxy at %s refuses so large a request. Raise its limit.".formatted(settings));
      default ->
          failed(
              (status / 100 == 3
                      ? "%s redirects (status %d), and the token follows no redirect. Set SUTLER_URL to the API's own address."
                      : "What answers at %s is not Sutler's API (status %d). Check SUTLER_URL.")
                  .formatted(settings.url(), status));
    };
  }

  private ServiceException lostAnswer(ServiceOperation operation, @Nullable IOException cause) {
    if (operation.isRepeatable()) {
      return away("no connection", cause);
    }
    return new ServiceException(
        Reason.FAILED,
        "The answer of the worker at %s was lost, so the change may or may not have been made. Look before you repeat the command."
            .formatted(settings.url()),
        cause);
  }

  /** A handshake that was merely cut off is an outage like any other. */
  private static boolean isOfTls(IOException failure) {
    String message = String.valueOf(failure.getMessage());
    return failure instanceof SSLHandshakeException
        ? !message.contains("terminated the handshake")
        : failure instanceof SSLException
            && (failure.getClass() != SSLException.class || message.contains("SSL message"));
  }

  private ServiceException untrusted(IOException cause) {
    return new ServiceException(
        Reason.FAILED,
        "No secure connection can be made to %s, so the token was not sent (%s). Check SUTLER_URL. For a private certificate authority, name its PEM file in %s."
            .formatted(settings.url(), cause.getMessage(), RemoteSettings.CA_FILE),
        cause);
  }

  private ServiceException away(String why, @Nullable IOException cause) {
    return new ServiceException(
        Reason.UNAVAILABLE,
        "The worker at %s, which SUTLER_URL names, does not answer (%s)."
            .formatted(settings.url(), why),
        cause);
  }

  private static ServiceException failed(String message) {
    return new ServiceException(Reason.FAILED, message, null);
  }
}
