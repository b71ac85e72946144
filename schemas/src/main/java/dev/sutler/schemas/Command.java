package dev.sutler.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What a message on the command topic asks for. {@link CommandReader} reads one. */
public sealed interface Command {

  /** The same however often the command is delivered: see {@link #idOf}. */
  String id();

  /**
   * The id of the command with these CloudEvents attributes, and of the run that it starts: {@code
   * command-} and the first 32 hex digits of the SHA-256 of the source, a newline and the id.
   */
  static String idOf(String source, String id) {
    try {
      byte[] digest =
          MessageDigest.getInstance("SHA-256").digest((source + "\n" + id).getBytes(UTF_8));
      return "command-" + HexFormat.of().formatHex(digest, 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256.", e);
    }
  }

  /** Whether a run's id has the form that {@link #idOf} gives. */
  static boolean isCommandId(String runId) {
    return runId.matches("command-[0-9a-f]{32}");
  }

  /** Starts a run, whose id is the command's. */
  record Start(String id, RunKind kind, RunRequest request) implements Command {}

  /**
   * Approves, rejects or cancels a run. At least one of {@code stack} and {@code runId} is there.
   *
   * @param stack without {@code runId}, it means the run that holds the workspace's lock
   * @param workspace when null, that of the run with this id, or else {@code default}
   */
  record Steer(
      String id,
      Verb verb,
      @Nullable String stack,
      @Nullable String workspace,
      @Nullable String runId,
      Decision decision)
      implements Command {}

  /** What a {@link Steer} does to its run. */
  enum Verb {
    APPROVE,
    REJECT,
    CANCEL
  }
}
