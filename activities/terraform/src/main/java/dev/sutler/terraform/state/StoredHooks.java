package dev.sutler.terraform.state;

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
 * @param provisional whether a push stored them with no variables given, so that the values of the
 *     first run win over these
 */
public record StoredHooks(
    List<StoredHook> hooks, Map<String, Value> values, List<String> captures, boolean provisional) {

  public static final StoredHooks NONE = new StoredHooks(List.of(), Map.of(), List.of(), false);

  /** Of an instance that was pushed with no configuration to read, and may have had hooks. */
  public static final StoredHooks UNREAD = NONE.asProvisional();

  public StoredHooks {
    hooks = List.copyOf(hooks);
    values = Collections.unmodifiableMap(new TreeMap<>(values));
    captures = List.copyOf(captures);
  }

  public StoredHooks asProvisional() {
    return new StoredHooks(hooks, values, captures, true);
  }

  /** Whether any argument could not be evaluated as the hooks were stored. */
  public boolean lackValues() {
    return hooks.stream()
        .flatMap(hook -> hook.arguments().values().stream())
        .anyMatch(argument -> argument.value() == null);
  }

  @Override
  public String toString() {
    return hooks.size() + " destroy hooks";
  }
}
