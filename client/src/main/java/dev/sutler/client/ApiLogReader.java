package dev.sutler.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.api.LogEnd;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reading of a run's log, which goes on where it was after a dropped connection. */
final class ApiLogReader {

  private final ApiExchange api;
  private final String path;
  private final RetryWindow window;
  private long offset;
  private @Nullable String lastEventId;

  ApiLogReader(ApiExchange api, String path) {
    this.api = api;
    this.path = path;
    this.window = new RetryWindow(api.retryFor());
  }

  long copyTo(OutputStream target) {
    return api.stream(
        to -> to.request(path + "?offset=" + offset), window, body -> copy(body, target));
  }

  RunStatus follow(Consumer<String> lines) {
    return api.stream(this::eventsRequest, window, body -> readEvents(body, lines));
  }

  private long copy(InputStream body, OutputStream target) throws IOException {
    byte[] buffer = new byte[16 * 1024];
    for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
      try {
        target.write(buffer, 0, count);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      offset += count;
      window.restart();
    }
    return offset;
  }

  private HttpRequest.Builder eventsRequest(ApiEndpoint endpoint) {
    HttpRequest.Builder request = endpoint.request(path).header("Accept", "text/event-stream");
    return lastEventId == null ? request : request.header("Last-Event-ID", lastEventId);
  }

  /** An event counts only once its blank line has come, so that half of one is never passed on. */
  private RunStatus readEvents(InputStream body, Consumer<String> lines) throws IOException {
    BufferedReader reader = new BufferedReader(new InputStreamReader(body, UTF_8));
    List<String> event = new ArrayList<>();
    for (String line = reader.readLine(); line != null; line = reader.readLine()) {
      if (!line.isEmpty()) {
        event.add(line);
        continue;
      }
      List<String> name = values(event, "event:");
      List<String> data = values(event, "data:");
      if (name.contains("end")) {
        byte[] end = String.join("\n", data).getBytes(UTF_8);
        return api.parse(end, new TypeReference<LogEnd>() {}).status();
      } else if (name.contains("log")) {
        data.forEach(lines);
      }
      values(event, "id:").forEach(id -> lastEventId = id);
      event.clear();
      window.restart();
    }
    throw new EOFException("the log stopped before the run's end");
  }

  private static List<String> values(List<String> event, String field) {
    return event.stream()
        .filter(line -> line.startsWith(field))
        .map(
            line -> line.substring(field.length() + (line.startsWith(" ", field.length()) ? 1 : 0)))
        .toList();
  }
}
