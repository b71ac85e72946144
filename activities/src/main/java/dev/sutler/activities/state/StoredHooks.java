package dev.sutler.activities.state;

import dev.sutler.language.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * An instance's destroy hooks, with all that they need once their block is gone.
 *
 * @param values what they refer to, by reference ({@code var.team}), as of the instance's last
 *     create or update; never anything ephemeral
 * @param captures the names that {@code self.captured} has
 */
public record StoredHooks(
    List<StoredHook> hooks, Map<String, Value> values, List<String> captures) {

  public static final StoredHooks NONE = new StoredHooks(List.of(), Map.of(), List.of());

  public StoredHooks {
    hooks = List.copyOf(hooks);
    values = Collections.unmodifiableMap(new TreeMap<>(values));
    captures = List.copyOf(captures);
  }

  @Override
  public String toString() {
    return hooks.size() + " destroy hooks";
  }
}
