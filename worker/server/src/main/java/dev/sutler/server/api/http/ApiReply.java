package dev.sutler.server.api.http;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** An answer that is ready to be sent. */
@FunctionalInterface
public interface ApiReply {
  String JSON = "application/json";
  String TEXT = "text/plain; charset=utf-8";

  /** Does not block. The callback hears when the client has it all, or is gone. */
  void send(Response response, Callback callback);

  static ApiReply empty(int status) {
    return (response, callback) -> {
      response.setStatus(status);
      callback.succeeded();
    };
  }

  static ApiReply json(Object document) {
    return json(HttpStatus.OK_200, document);
  }

  static ApiReply json(int status, Object document) {
    return of(status, JSON, ApiJson.write(document));
  }

  static ApiReply of(int status, String type, byte[] body) {
    return (response, callback) -> {
      response.setStatus(status);
      response
          .getHeaders()
          .put(HttpHeader.CONTENT_TYPE, type)
          .put(HttpHeader.CONTENT_LENGTH, body.length);
      ByteBuffer[] slices =
          IntStream.iterate(0, start -> start < body.length, start -> start + ApiLimits.WRITE_BYTES)
              .mapToObj(
                  start ->
                      ByteBuffer.wrap(
                          body, start, Math.min(ApiLimits.WRITE_BYTES, body.length - start)))
              .toArray(ByteBuffer[]::new);
      Content.copy(Content.Source.from(slices), response, callback);
    };
  }
}
