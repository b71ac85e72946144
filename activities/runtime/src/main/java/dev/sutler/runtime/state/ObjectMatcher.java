package dev.sutler.runtime.state;

import static java.util.stream.Collectors.groupingBy;

import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Finds, among the instances of a pushed file, the objects that the stack already has. */
final class ObjectMatcher {
  private final List<Instance> stored;
  private final List<Instance> pushed;
  private final Map<String, Instance> knownAs = new HashMap<>();
  private final Set<String> claimed = new HashSet<>();

  private ObjectMatcher(List<Instance> stored, List<Instance> pushed) {
    this.stored = stored.stream().filter(instance -> instance.attributes().isPresent()).toList();
    this.pushed = pushed;
  }

  /** The pushed instances. Those that are known have their id, hooks, captures and pins back. */
  static List<Instance> of(List<Instance> stored, List<Instance> pushed) {
    ObjectMatcher recognition = new ObjectMatcher(stored, pushed);
    recognition.pair(
        one -> List.of(object(one), one.address(), Objects.toString(one.deposedKey(), "")));
    recognition.pair(ObjectMatcher::object);
    return pushed.stream().map(recognition::merged).toList();
  }

  /** Some providers give many objects one id, so a likeness counts only if no other shares it. */
  private void pair(Function<Instance, List<Object>> likeness) {
    Map<List<Object>, List<Instance>> candidates =
        stored.stream().filter(one -> !claimed.contains(one.id())).collect(groupingBy(likeness));
    pushed.stream()
        .filter(one -> !knownAs.containsKey(one.id()))
        .collect(groupingBy(likeness))
        .forEach(
            (shared, arrivals) -> {
              List<Instance> alike = candidates.getOrDefault(shared, List.of());
              if (arrivals.size() == 1 && alike.size() == 1) {
                knownAs.put(arrivals.get(0).id(), alike.get(0));
                claimed.add(alike.get(0).id());
              }
            });
  }

  private static List<Object> object(Instance instance) {
    Value attributes = instance.attributes().deepUnmarked();
    return List.of(
        instance.address().mode(),
        instance.address().type(),
        attributes.attribute("id").filter(Value::isPresent).orElse(attributes));
  }

  private Instance merged(Instance arrival) {
    Instance known = knownAs.get(arrival.id());
    if (known == null) {
      return arrival;
    }
    // The file has one word for all the ways of not being ready.
    boolean stillUnready =
        arrival.status() != InstanceStatus.READY && !known.status().isEstablished();
    boolean sameDependencies =
        Set.copyOf(known.dependencies()).equals(Set.copyOf(arrival.dependencies()));
    Instance merged =
        known
            .withAddress(arrival.address())
            .withDeposedKey(arrival.deposedKey())
            .withStatus(stillUnready ? known.status() : arrival.status())
            .withObject(
                stillUnready && known.object().partial() ? known.object() : arrival.object())
            .withOrdering(
                (sameDependencies ? known : arrival).dependencies(), arrival.createBeforeDestroy());
    // It has none for owing steps.
    return merged.status() == InstanceStatus.READY ? merged.established() : merged;
  }
}
