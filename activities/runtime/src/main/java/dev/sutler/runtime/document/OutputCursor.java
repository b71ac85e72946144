package dev.sutler.runtime.document;

/**
 * How much of an attempt's output is in the log.
 *
 * @param out bytes of standard output; likewise {@code err}
 * @param tail its last lines, masked
 */
public record OutputCursor(long out, long err, String tail) {
  public static final OutputCursor START = new OutputCursor(0, 0, "");
}
