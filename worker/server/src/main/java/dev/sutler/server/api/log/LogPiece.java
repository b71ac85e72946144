package dev.sutler.server.api.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.runtime.service.ServiceException;
import dev.sutler.schemas.RunStatus;
import dev.sutler.schemas.api.LogEnd;
import dev.sutler.server.api.http.ApiJson;

/**
 * One entry of a log, formatted once for all who read it.
 *
 * @param position that from which what follows is read
 * @param text whole lines
 * @param events the same as Server-Sent Events
 */
@SuppressWarnings("ArrayRecordComponent") // They are never changed or compared.
record LogPiece(long position, byte[] text, byte[] events) {
  /** The position before the lines that introduce the run. */
  static final long START = -1;

  /** The position after the lines that sum the run up, whose event has the id {@code end}. */
  static final long SUMMED_UP = Long.MAX_VALUE - 1;

  /** The position after the event {@code end}. */
  static final long FINISHED = Long.MAX_VALUE;

  private static final String LAST_ID = "end";

  static LogPiece of(long position, String text) {
    StringBuilder events = new StringBuilder();
    if (!text.isEmpty()) {
      events
          .append("event: log\nid: ")
          .append(position == SUMMED_UP ? LAST_ID : String.valueOf(position))
          .append('\n');
      text.lines().forEach(line -> events.append("data: ").append(line).append('\n'));
      events.append('\n');
    }
    return new LogPiece(position, text.getBytes(UTF_8), events.toString().getBytes(UTF_8));
  }

  static LogPiece end(RunStatus status) {
    String data = new String(ApiJson.write(new LogEnd(status)), UTF_8);
    return new LogPiece(
        FINISHED, new byte[0], ("event: end\ndata: " + data + "\n").getBytes(UTF_8));
  }

  /** The position of the event with this id. */
  static long positionOf(String id) {
    if (id.equals(LAST_ID)) {
      return SUMMED_UP;
    }
    if (!id.matches("[0-9]{1,18}")) {
      throw ServiceException.refused(
          "\"after\" and Last-Event-ID must be the id of one of the log's events.");
    }
    return Long.parseLong(id);
  }

  long size() {
    return (long) text.length + events.length;
  }
}
