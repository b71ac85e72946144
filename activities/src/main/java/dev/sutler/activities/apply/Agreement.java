package dev.sutler.activities.apply;

import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Checks that an apply does what its plan showed. */
final class Agreement {
  private Agreement() {}

  /** The first attribute that was known in the plan and is something else now. */
  static Optional<String> firstDifference(Value planned, Value now) {
    return planned.attributes().entrySet().stream()
        .filter(
            entry -> !agree(entry.getValue(), now.attribute(entry.getKey()).orElse(Value.ofNull())))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static boolean agree(Value planned, Value now) {
    if (!planned.isKnown() || (planned.type() instanceof Type.SetOf && !planned.isWhollyKnown())) {
      return true;
    }
    if (planned.isNull() || !now.isPresent()) {
      return planned.isNull() && now.isNull();
    }
    if (Types.isMapping(planned.type()) && Types.isMapping(now.type())) {
      return planned.attributes().keySet().equals(now.attributes().keySet())
          && firstDifference(planned, now).isEmpty();
    }
    if (Types.isSequence(planned.type()) && Types.isSequence(now.type())) {
      return planned.size() == now.size()
          && IntStream.range(0, now.size())
              .allMatch(i -> agree(planned.elements().get(i), now.elements().get(i)));
    }
    return planned.unmarked().equals(now.unmarked());
  }
}
