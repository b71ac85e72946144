package dev.sutler.server.local;

import java.util.Locale;
import java.util.regex.Pattern;

/** One process of the local stack. */
public enum LocalService {
  TEMPORAL("Temporal", "^(Temporal )?Server: "),
  KAFKA("Kafka", KafkaBroker.READY),
  WORKER("the worker", "\\bready$");

  private final String label;
  private final Pattern readyLine;

  LocalService(String label, String readyLine) {
    this.label = label;
    this.readyLine = Pattern.compile(readyLine, Pattern.MULTILINE);
  }

  /** Its name inside a sentence. */
  public String label() {
    return label;
  }

  /** Its name in file names and JSON. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Its own word is asked for, because whatever answers on its port may be another program. */
  boolean saysReady(String log) {
    return readyLine.matcher(log).find();
  }
}
