package dev.sutler.terraform.state;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Digests of all that decides what a step does, by which a plan tells whether it must run again.
 *
 * @param source of its arguments as written, by which the step is recognised when its values change
 * @param whole of its connection and settings as written too, which tells apart steps that do the
 *     same on different hosts
 * @param arguments by name. A value that holds the name of the configuration's folder has a second
 *     digest, of the rest of it. One that is not known has none.
 */
public record StepInputs(String source, String whole, Map<String, List<String>> arguments) {
  /** Stands for the digest of a script or an upload that is not there. */
  public static final List<String> MISSING = List.of("missing");

  public StepInputs {
    arguments = Collections.unmodifiableMap(new TreeMap<>(arguments));
  }

  /** The arguments that are known to be different from those of an earlier run. */
  public List<String> changedSince(StepInputs earlier) {
    return Stream.concat(arguments.keySet().stream(), earlier.arguments.keySet().stream())
        .distinct()
        .sorted()
        .filter(name -> differs(name, earlier.arguments.getOrDefault(name, List.of())))
        .toList();
  }

  /** The arguments whose values are not known yet. */
  public List<String> unknown() {
    return having(List.of());
  }

  /** The arguments that name a file which is not there. */
  public List<String> missing() {
    return having(MISSING);
  }

  /** The same, with nothing known of these arguments. */
  public StepInputs withUnknown(Collection<String> names) {
    Map<String, List<String>> rest = new TreeMap<>(arguments);
    names.forEach(name -> rest.put(name, List.of()));
    return new StepInputs(source, whole, rest);
  }

  private boolean differs(String name, List<String> earlier) {
    List<String> now = arguments.get(name);
    if (now == null) {
      // A step need not run for its output to be dropped.
      return !name.equals("capture");
    }
    return !now.isEmpty() && !now.equals(MISSING) && Collections.disjoint(now, earlier);
  }

  private List<String> having(List<String> digests) {
    return arguments.keySet().stream().filter(name -> digests.equals(arguments.get(name))).toList();
  }
}
