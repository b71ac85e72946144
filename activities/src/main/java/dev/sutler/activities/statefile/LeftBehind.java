package dev.sutler.activities.statefile;

import dev.sutler.activities.state.Instance;
import dev.sutler.activities.state.InstanceStatus;
import dev.sutler.activities.state.State;
import dev.sutler.language.address.ProviderSource;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a state has that Terraform's format cannot hold, in words. */
final class LeftBehind {
  private static final int MOST_NAMED = 5;

  private LeftBehind() {}

  static List<String> in(State state) {
    return Stream.of(
            warn(
                state,
                "These are not in the file, as it is not known whether they exist",
                instance -> instance.attributes().isNull()),
            warn(
                state,
                "These are unfinished, and leave as tainted",
                instance ->
                    !instance.attributes().isNull()
                        && instance.status() != InstanceStatus.READY
                        && instance.status() != InstanceStatus.TAINTED),
            warn(
                state,
                "Captured output stays behind",
                instance -> !instance.provisioning().captured().isEmpty()),
            warn(
                state,
                "Stored destroy hooks stay behind",
                instance -> !instance.hooks().hooks().isEmpty()),
            warn(
                state,
                "Pinned host keys stay behind",
                instance -> !instance.provisioning().hostKeys().isEmpty()),
            warn(
                state,
                "Terraform has no provider for these",
                instance -> instance.object().provider().source().equals(ProviderSource.SUTLER)))
        .flatMap(warning -> warning)
        .toList();
  }

  private static Stream<String> warn(State state, String what, Predicate<Instance> concerned) {
    List<String> all =
        state.instances().stream()
            .filter(concerned)
            .map(instance -> instance.address().toString())
            .distinct()
            .toList();
    if (all.isEmpty()) {
      return Stream.empty();
    }
    String named = String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMED)));
    String more = all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "";
    return Stream.of(what + ": " + named + more + ".");
  }
}
