package dev.sutler.language.scope;

import dev.sutler.language.block.CheckConfig;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.Suggestions;
import java.util.List;
import java.util.Set;

/** Checks that what a reference names is declared in its module. */
final class Declarations {
  private Declarations() {}

  static void require(Configuration configuration, ModuleConfig module, Reference reference) {
    Referent referent = reference.referent();
    if (referent instanceof Referent.Call call) {
      ModuleCall found = requireCall(module, call.name(), reference);
      if (found.repetition().isPresent() && !reference.rest().isEmpty()) {
        requireOutput(configuration, found, reference.rest().get(0), reference);
      }
    }
    if (referent instanceof Referent.CallOutput output) {
      ModuleCall found = requireCall(module, output.call(), reference);
      if (found.count().isPresent()) {
        throw keyMissing(new Referent.Call(output.call()), output.name(), reference);
      }
      if (found.forEach().isEmpty()) {
        requireOutput(configuration, found, output.name(), reference);
      }
    }
    if (referent instanceof Referent.Variable variable
        && !module.variables().containsKey(variable.name())) {
      throw undeclared(
          "variable",
          variable.name(),
          Suggestions.didYouMean(variable.name(), module.variables().keySet()),
          reference);
    }
    if (referent instanceof Referent.Local local && !module.locals().containsKey(local.name())) {
      throw undeclared(
          "local",
          local.name(),
          Suggestions.didYouMean(local.name(), module.locals().keySet()),
          reference);
    }
    if (referent instanceof Referent.Resource resource) {
      requireResource(module, resource, reference);
    }
  }

  /** A check's own data source is for that check alone. */
  static void requireVisible(ModuleConfig module, Node from, Reference reference) {
    for (CheckConfig check : module.checks().values()) {
      if (check
              .data()
              .filter(data -> Node.of(data).referent().equals(reference.referent()))
              .isPresent()
          && !from.referent().equals(new Referent.Check(check.name()))) {
        throw DiagnosticsException.error(
            "reference-out-of-place",
            "Reference out of place",
            "%s belongs to check \"%s\". Move it out of the check to use it here."
                .formatted(reference.referent(), check.name()),
            reference.range());
      }
    }
  }

  private static void requireResource(
      ModuleConfig module, Referent.Resource resource, Reference reference) {
    ResourceConfig config = module.resources().get(resource.in(module.path()));
    if (config == null) {
      List<String> names =
          module.resources().keySet().stream()
              .limit(Suggestions.MAX_CANDIDATES)
              .map(address -> Node.of(address).referent().toString())
              .toList();
      String hint = Suggestions.didYouMean(resource.toString(), names);
      throw undeclared(
          "resource",
          resource.toString(),
          hint.isEmpty() ? Reference.suggestRoot(resource.type()) : hint,
          reference);
    }
    if (config.count().isPresent() && !reference.rest().isEmpty()) {
      throw keyMissing(resource, reference.rest().get(0), reference);
    }
  }

  private static ModuleCall requireCall(ModuleConfig module, String name, Reference reference) {
    ModuleCall call = module.calls().get(name);
    if (call == null) {
      throw undeclared(
          "module", name, Suggestions.didYouMean(name, module.calls().keySet()), reference);
    }
    return call;
  }

  private static void requireOutput(
      Configuration configuration, ModuleCall call, String name, Reference reference) {
    Set<String> outputs = configuration.module(call.path()).orElseThrow().outputs().keySet();
    if (!outputs.contains(name)) {
      throw DiagnosticsException.error(
          "undeclared-output",
          "Undeclared output",
          "%s has no output \"%s\".%s"
              .formatted(call.path(), name, Suggestions.didYouMean(name, outputs)),
          reference.range());
    }
  }

  private static DiagnosticsException keyMissing(
      Referent counted, String attribute, Reference reference) {
    return DiagnosticsException.error(
        "missing-instance-key",
        "Instance not chosen",
        "%1$s has count, so it is a list. Write %1$s[0].%2$s for one instance, or %1$s[*].%2$s for all."
            .formatted(counted, attribute),
        reference.range());
  }

  private static DiagnosticsException undeclared(
      String kind, String name, String hint, Reference reference) {
    return DiagnosticsException.error(
        "undeclared-" + kind,
        "Undeclared " + kind,
        "No %s \"%s\" is declared in this module.%s"
            .formatted(kind, name, hint.isEmpty() ? " Declare it, or correct the name." : hint),
        reference.range());
  }
}
