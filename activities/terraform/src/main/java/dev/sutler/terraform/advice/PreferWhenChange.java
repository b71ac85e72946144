package dev.sutler.terraform.advice;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.ChangeRules;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A resource that is replaced only so that its steps run again. */
final class PreferWhenChange implements AdviceRule {
  static final String NAME = "prefer-when-change";

  private static final Map<String, String> TRIGGERS_BY_TYPE =
      Map.of("null_resource", "triggers", "terraform_data", "triggers_replace");

  private final Map<ModulePath, NoticedReplacements> noticed = new HashMap<>();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Finding> check(WrittenResource resource, WrittenStep step) {
    // A hook runs at each replacement, and would no longer.
    if (!step.equals(resource.steps().get(0))
        || resource.steps().stream().anyMatch(any -> any.isHook() || any.isRepeatable())) {
      return List.of();
    }
    return triggers(resource).filter(unused -> !isReplacementNoticed(resource)).stream()
        .map(
            triggers ->
                new Finding(
                    triggers.nameRange(),
                    "Steps can run again without a replacement",
                    "Set when = change on the steps, here or on the machine itself, and remove %s. They then run again whenever their command, script, upload or environment changes, and a failure taints nothing. List any other cause in the step's own triggers. Terraform does not accept when = change."
                        .formatted(triggers.name())))
        .toList();
  }

  private static Optional<Attribute> triggers(WrittenResource resource) {
    ChangeRules rules = resource.config().lifecycle().changeRules();
    return Optional.ofNullable(TRIGGERS_BY_TYPE.get(resource.config().address().type()))
        .filter(
            name ->
                !rules.ignoresAll()
                    && rules.ignored().stream()
                        .noneMatch(ignored -> ignored.range().text().contains(name)))
        .flatMap(resource.config().body()::attribute)
        .filter(triggers -> !isEmpty(triggers.expression()));
  }

  private static boolean isEmpty(Expression value) {
    return value instanceof Expression.NullLiteral
        || (value instanceof Expression.ObjectConstructor object && object.items().isEmpty())
        || (value instanceof Expression.TupleConstructor list && list.elements().isEmpty());
  }

  private boolean isReplacementNoticed(WrittenResource resource) {
    BlockAddress address = resource.config().address();
    return noticed
        .computeIfAbsent(
            resource.module().path(), unused -> new NoticedReplacements(resource.module()))
        .includes(address);
  }
}
