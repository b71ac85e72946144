package dev.sutler.provisioner.protocol;

import java.util.Locale;

/**
 * How an attempt ended, as its host records it: in the file {@code .verdict}, where the first
 * writer wins, and in the line that closes each log.
 */
public sealed interface Verdict {
  Verdict SUCCESS = new Exited(0);

  /** As the scripts spell it. */
  String text();

  record Exited(int code) implements Verdict {
    @Override
    public String text() {
      return "exit " + code;
    }
  }

  /** The step could not be run as it is written. */
  record Failed(String cause) implements Verdict {
    @Override
    public String text() {
      return "failed " + cause.replaceAll("\\p{Cc}", " ");
    }
  }

  /** The verdicts that carry nothing. */
  enum Simple implements Verdict {
    /** The step's {@code unless} command exited 0. */
    SKIPPED,
    TIMEOUT,
    STOPPED,
    /** Its process ended and left no exit status. */
    VANISHED,
    /** Never written: there is no verdict yet. */
    NONE,
    /** Never written: what was read is no verdict. */
    UNREADABLE;

    @Override
    public String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Verdict parse(String text) {
    String[] parts = text.split(" ", 2);
    String rest = parts.length > 1 ? parts[1] : "";
    return switch (parts[0]) {
      // Windows may give a code as an unsigned number.
      case "exit" ->
          rest.matches("-?\\d{1,10}") ? new Exited((int) Long.parseLong(rest)) : Simple.UNREADABLE;
      case "failed" -> new Failed(rest);
      case "skipped" -> Simple.SKIPPED;
      case "timeout" -> Simple.TIMEOUT;
      case "stopped" -> Simple.STOPPED;
      case "vanished" -> Simple.VANISHED;
      default -> text.isEmpty() ? Simple.NONE : Simple.UNREADABLE;
    };
  }
}
