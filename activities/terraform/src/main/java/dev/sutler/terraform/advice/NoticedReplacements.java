package dev.sutler.terraform.advice;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import java.util.HashSet;
import java.util.Set;

/**
 * The resources of a module whose replacement has an effect of its own: something reads their new
 * {@code id}, or names them in {@code replace_triggered_by}.
 */
final class NoticedReplacements {
  private static final String SELF_ID = "self.id";

  /** As they are written, such as {@code null_resource.build}. */
  private final Set<String> references = new HashSet<>();

  NoticedReplacements(ModuleConfig module) {
    module.locals().values().forEach(local -> read(local.expression(), false));
    module.calls().values().stream()
        .flatMap(call -> call.inputs().values().stream())
        .forEach(input -> read(input.expression(), false));
    if (!module.path().isRoot()) {
      module.outputs().values().forEach(output -> read(output.value(), false));
    }
    module.resources().values().forEach(this::read);
  }

  boolean includes(BlockAddress resource) {
    return references.contains(reference(resource));
  }

  private void read(ResourceConfig resource) {
    resource
        .lifecycle()
        .changeRules()
        .triggers()
        .forEach(trigger -> references.add(trigger.type() + "." + trigger.name()));
    read(resource.body());
    resource.provisioners().forEach(step -> read(step.body()));
    if (references.remove(SELF_ID)) {
      references.add(reference(resource.address()));
    }
  }

  private void read(Body body) {
    body.attributes().forEach(attribute -> read(attribute.expression(), false));
    body.blocks().forEach(block -> read(block.body()));
  }

  private void read(Expression expression, boolean forId) {
    boolean takesId =
        forId
            || isId(expression)
            || (expression instanceof Expression.Splat splat && isId(splat.each()));
    if (takesId
        && expression instanceof Expression.GetAttribute access
        && access.target() instanceof Expression.Variable root) {
      references.add(root.name() + "." + access.name());
    }
    expression.children().forEach(child -> read(child, takesId));
  }

  private static boolean isId(Expression expression) {
    return expression instanceof Expression.GetAttribute access && access.name().equals("id");
  }

  private static String reference(BlockAddress resource) {
    return resource.type() + "." + resource.name();
  }
}
