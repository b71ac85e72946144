package dev.sutler.terraform.planner;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.scope.Reference;
import dev.sutler.language.scope.References;
import dev.sutler.language.scope.Referent;
import dev.sutler.language.syntax.Expression;
import dev.sutler.terraform.scope.ValidatedConfiguration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The planned changes that a data block is to be read after. */
final class AwaitedChanges {
  private final Set<ModuleInstance> changing;

  /** {@code changed} has the instances that the plan changes or gives up, as far as it has come. */
  AwaitedChanges(
      ResourceConfig data, ValidatedConfiguration validated, Stream<InstanceAddress> changed) {
    Set<BlockAddress> awaited = validated.graph().awaitedBy(data);
    List<ModulePath> modules = awaitedModules(data, validated.inputs().configuration());
    this.changing =
        changed
            .filter(address -> address.mode() == ResourceMode.MANAGED)
            .filter(
                address ->
                    awaited.contains(address.block())
                        || modules.stream()
                            .anyMatch(path -> path.contains(address.block().module())))
            .map(InstanceAddress::module)
            .collect(Collectors.toSet());
  }

  /** One instance of a module needs nothing of the others. */
  boolean holdBack(ModuleInstance module) {
    return changing.contains(module)
        || changing.stream().anyMatch(other -> !other.path().equals(module.path()));
  }

  /** The modules in a depends_on. They count with their deleted blocks, which no graph has. */
  private static List<ModulePath> awaitedModules(ResourceConfig data, Configuration configuration) {
    ModulePath own = data.address().module();
    List<ModulePath> modules = new ArrayList<>(calledIn(own, data.dependsOn()));
    for (ModulePath path = own; !path.isRoot(); path = path.parent()) {
      modules.addAll(calledIn(path.parent(), configuration.callOf(path).dependsOn()));
    }
    return modules;
  }

  private static List<ModulePath> calledIn(ModulePath module, List<Expression> dependsOn) {
    List<ModulePath> called = new ArrayList<>();
    for (Expression entry : dependsOn) {
      for (Reference reference : References.in(entry)) {
        if (reference.referent() instanceof Referent.CallOutput output) {
          called.add(module.child(output.call()));
        } else if (reference.referent() instanceof Referent.Call call) {
          called.add(module.child(call.name()));
        }
      }
    }
    return called;
  }
}
