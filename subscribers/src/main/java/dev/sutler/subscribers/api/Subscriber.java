package dev.sutler.subscribers.api;

import java.util.List;
import java.util.Locale;

/**
 * One {@code sutler subscribe NAME}, once it is listed in {@code Subscribers}. The command supplies
 * the help, the log, the health checks and the shutdown.
 */
public abstract class Subscriber {
  private final String name;
  private final String summary;
  private final List<String> settings;

  /**
   * Describes the subscriber, and does nothing else.
   *
   * @param name one word in lower case
   * @param summary its line in the help
   * @param settings the suffixes of its variables, with {@code GROUP} and {@code TYPES} if it has
   *     those. The settings file refuses any other.
   */
  protected Subscriber(String name, String summary, List<String> settings) {
    this.name = name;
    this.summary = summary;
    this.settings = List.copyOf(settings);
  }

  /** Reads its settings and connects to nothing, so that a bad one stops the command at once. */
  public abstract Destination configure(SubscriberSettings settings);

  /** The text of its own help. */
  public String description() {
    return "Its settings are %s. A new subscriber starts at the topic's end."
        .formatted(String.join(", ", settings.stream().map(this::variable).toList()));
  }

  public final String name() {
    return name;
  }

  public final String summary() {
    return summary;
  }

  public final List<String> settings() {
    return settings;
  }

  /** {@code SUTLER_<NAME>_<SUFFIX>}. */
  public final String variable(String suffix) {
    return "SUTLER_" + name.toUpperCase(Locale.ROOT) + "_" + suffix;
  }
}
