package dev.sutler.activities.provision;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The folder and the environment that a run has on the worker. */
public record Workplace(Path folder, Map<String, String> environment) {

  public Workplace {
    folder = folder.toAbsolutePath();
    environment = Collections.unmodifiableMap(new TreeMap<>(environment));
  }

  /** The file that a {@code source} or a {@code script} names; {@code ~/} is the run's HOME. */
  Path resolve(String path) {
    String home = environment.get("HOME");
    if (home != null && (path.equals("~") || path.startsWith("~/"))) {
      return Path.of(home + path.substring(1));
    }
    return folder.resolve(path);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
