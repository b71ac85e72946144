package dev.sutler.subscribers.api;

import dev.sutler.client.events.Subscription;
import dev.sutler.schemas.EventType;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One subscriber's variables {@code SUTLER_<NAME>_<SUFFIX>}. A method throws an exception for the
 * user if its variable cannot be used, and no message repeats a URL or a secret.
 */
public interface SubscriberSettings {

  /** What JDBC connects with. The URL holds no password. */
  record Database(String jdbcUrl, Map<String, String> properties) {}

  Optional<String> optional(String suffix);

  /**
   * The variable, parsed.
   *
   * @param meaning completes "Set SUTLER_NAME_SUFFIX to"
   * @param parser may throw an {@link IllegalArgumentException}, whose message is shown after the
   *     variable's name
   */
  <T> T required(String suffix, String meaning, Function<String, T> parser);

  /** Parses the value of a variable that names a PostgreSQL database. */
  Database postgres(String suffix, String url);

  /** Those in {@code TYPES}, where a final {@code *} stands for any ending. */
  Optional<Set<EventType>> types();

  /** The variables that name a proxy and certificate authorities, among others. */
  Map<String, String> environment();

  /** The path, relative to the command's folder. */
  Path path(String text);

  /** A subscription that keeps the group's progress in Sutler's home. */
  Subscription.Builder subscription(Map<String, String> kafka, String group);
}
