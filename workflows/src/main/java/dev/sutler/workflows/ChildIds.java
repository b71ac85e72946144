package dev.sutler.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.temporal.workflow.Workflow;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.UUID;

/** Names a run's child workflows. */
final class ChildIds {
  /** What Temporal's SQL stores hold, and the limit that is usually set with them. */
  private static final int LONGEST_BYTES = 255;

  private ChildIds() {}

  /** The run's id, the slice's place and its title; or the start of that, and a digest. */
  static String of(String runId, int first, String title) {
    String whole = "%s/%d %s".formatted(runId, first, ActivityCalls.summary(title));
    if (whole.getBytes(UTF_8).length <= LONGEST_BYTES
        || Workflow.getVersion("short-child-ids", Workflow.DEFAULT_VERSION, 1) < 1) {
      return whole;
    }
    String digest = "~" + UUID.nameUUIDFromBytes(whole.getBytes(UTF_8));
    CharBuffer characters = CharBuffer.wrap(whole);
    // The encoder stops before the first character that does not fit.
    UTF_8
        .newEncoder()
        .encode(characters, ByteBuffer.allocate(LONGEST_BYTES - digest.length()), true);
    return whole.substring(0, characters.position()) + digest;
  }
}
