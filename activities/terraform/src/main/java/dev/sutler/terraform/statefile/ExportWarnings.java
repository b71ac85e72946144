package dev.sutler.terraform.statefile;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import dev.sutler.terraform.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a state has that Terraform's format cannot hold, in words. */
record ExportWarnings(State state, List<String> warnings) {
  private static final int MOST_NAMED = 5;

  static List<String> in(State state) {
    ExportWarnings found = new ExportWarnings(state, new ArrayList<>());
    found.warn(
        "These are not in the file, as it is not known whether they exist",
        instance -> instance.attributes().isNull());
    found.warn(
        "These are unfinished, and leave as tainted",
        instance ->
            !instance.attributes().isNull()
                && !instance.status().isEstablished()
                && instance.status() != InstanceStatus.TAINTED);
    found.warn(
        "These are outdated, and leave as ready", one -> one.status() == InstanceStatus.OUTDATED);
    found.warn("Captured output stays behind", one -> !one.provisioning().captured().isEmpty());
    found.warn("Stored destroy hooks stay behind", one -> !one.hooks().hooks().isEmpty());
    found.warn("Pinned host keys stay behind", one -> !one.provisioning().hostKeys().isEmpty());
    found.warn(
        "Terraform has no provider for these",
        instance -> instance.object().provider().source().equals(ProviderSource.SUTLER));
    return found.warnings;
  }

  private void warn(String what, Predicate<Instance> concerned) {
    List<String> all =
        state.instances().stream()
            .filter(concerned)
            .map(instance -> instance.address().toString())
            .distinct()
            .toList();
    if (all.isEmpty()) {
      return;
    }
    String named = String.join(", ", all.subList(0, Math.min(all.size(), MOST_NAMED)));
    String more = all.size() > MOST_NAMED ? " and " + (all.size() - MOST_NAMED) + " more" : "";
    warnings.add(what + ": " + named + more + ".");
  }
}
