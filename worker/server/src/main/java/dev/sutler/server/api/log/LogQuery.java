package dev.sutler.server.api.log;

import dev.sutler.runtime.service.ServiceException;
import dev.sutler.server.api.http.ApiCall;
import dev.sutler.server.api.http.ApiReply;

/**
 * What a request wants of a log.
 *
 * @param events whether as Server-Sent Events, and not as text
 * @param follow whether to wait for more until the run ends
 * @param position where to begin
 * @param offset how many bytes to leave out from there
 */
record LogQuery(boolean events, boolean follow, long position, long offset) {
  private static final String EVENTS = "text/event-stream";

  static LogQuery of(ApiCall call) {
    boolean events = call.prefers(EVENTS, "text/plain");
    String header = call.header("Last-Event-ID");
    String after = header == null || header.isEmpty() ? call.query().after() : header;
    long offset = call.query().number("offset", 0, Long.MAX_VALUE).orElse(0L);
    if (events && offset > 0) {
      throw ServiceException.refused("\"offset\" is for text. Resume events with \"after\".");
    }
    return new LogQuery(
        events,
        call.query().flag("follow").orElse(events),
        after == null ? LogPiece.START : LogPiece.positionOf(after),
        offset);
  }

  String contentType() {
    return events ? EVENTS : ApiReply.TEXT;
  }
}
