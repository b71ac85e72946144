package dev.sutler.activities.plan;

import dev.sutler.activities.provider.Providers;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.scope.Repetition;
import dev.sutler.language.scope.ResourceValues;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;
import java.util.stream.Collectors;

/** Gives ephemeral resources their values, by opening them when an expression first needs one. */
final class EphemeralValues {
  private EphemeralValues() {}

  /** The block's instances in a module. One whose arguments are not known yet is unknown. */
  static Value open(ResourceBlock block, ModuleInstance module, RunScope scope) {
    return scope
        .evaluator()
        .expandIfKnown(module, block.config())
        .map(
            all ->
                ResourceValues.gather(
                    block.config(),
                    all.stream()
                        .map(Repetition::key)
                        .collect(
                            Collectors.toMap(
                                key -> key,
                                key -> open(block, block.address().instance(module, key), scope)))))
        .orElseGet(() -> unknown(block));
  }

  private static Value open(ResourceBlock block, InstanceAddress address, RunScope scope) {
    Providers providers = scope.providers();
    boolean allowed = block.requirePreconditions(address, scope);
    Value configuration = block.configuration(scope.in(address), providers);
    if (!allowed || !configuration.isWhollyKnown()) {
      return block.unknownObject().withMark(Mark.EPHEMERAL);
    }
    Value result =
        block
            .inquiry(providers, configuration)
            .ask(
                () ->
                    providers
                        .ephemerals()
                        .open(
                            address,
                            scope.provider(block.type().provider()),
                            configuration.deepUnmarked()));
    // Only what the schema calls sensitive is hidden everywhere: a length of 2048 is no secret.
    Value value =
        providers.hide(block.type().schema().mark(result, configuration)).withMark(Mark.EPHEMERAL);
    block.requirePostconditions(address, scope.in(address, value));
    return value;
  }

  static Value unknown(ResourceBlock block) {
    return (block.fits(InstanceKey.NONE) ? block.unknownObject() : Value.unknown())
        .withMark(Mark.EPHEMERAL);
  }
}
