package dev.sutler.subscribers.cmdb;

import dev.sutler.subscribers.api.Subscriber;
import dev.sutler.subscribers.api.SubscriberSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code sutler subscribe cmdb}. */
public final class CmdbSubscriber extends Subscriber {
  private static final String SQLITE = "^(?:jdbc:)?sqlite:(?://(?=/))?";

  public CmdbSubscriber() {
    super("cmdb", "Keep SQL tables of what exists, from the events.", List.of("URL", "GROUP"));
  }

  @Override
  public String description() {
    return "Keeps tables of what exists, and of its history, in the database at SUTLER_CMDB_URL. An empty database is filled from the topic's beginning, and is not ready before it has caught up. The local stack runs a CMDB by itself.";
  }

  @Override
  public Cmdb configure(SubscriberSettings settings) {
    return settings.required(
        "URL", "the database: postgres://… or sqlite:FILE", url -> open(settings, url));
  }

  private static Cmdb open(SubscriberSettings settings, String url) {
    String path = url.replaceFirst(SQLITE, "");
    if (path.equals(url) && url.contains(":")) {
      SubscriberSettings.Database database = settings.postgres("URL", url);
      return Cmdb.postgres(database.jdbcUrl(), database.properties());
    }
    Path file = settings.path(path);
    if (Files.isDirectory(file) || !Files.isDirectory(file.resolveSibling("."))) {
      throw new IllegalArgumentException("must name a file in a folder that exists.");
    }
    return Cmdb.sqlite(file);
  }
}
