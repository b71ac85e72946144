package dev.sutler.terraform.advice;

import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A string that anyone may set to anything, put where the shell reads it as code. */
record InterpolatedVariable(Configuration configuration) implements AdviceRule {
  private static final Set<String> KEEP_THE_TEXT =
      Set.of(
          "lower",
          "upper",
          "trimspace",
          "chomp",
          "tostring",
          "coalesce",
          "nonsensitive",
          "sensitive");

  @Override
  public String name() {
    return "interpolated-variable";
  }

  @Override
  public List<Finding> check(WrittenResource resource, WrittenStep step) {
    Map<String, Finding> byVariable = new LinkedHashMap<>();
    for (ShellSource source : step.sources()) {
      source
          .source()
          .holes()
          .forEach(
              (offset, hole) -> {
                if (!source.shell().inert().get(offset) && !isMeantAsCode(source, offset)) {
                  freeText(hole, resource.module())
                      .filter(name -> !hasPrecondition(resource, name))
                      .ifPresent(name -> byVariable.putIfAbsent(name, finding(name, hole)));
                }
              });
    }
    return List.copyOf(byVariable.values());
  }

  private static Finding finding(String name, Expression hole) {
    return new Finding(
        hole.range(),
        "Unvalidated variable in a command",
        "The shell reads var.%s as code, so a quote, a space or a semicolon in it changes the command. Pass it in the step's environment and write \"$NAME\", or give the variable a validation block."
            .formatted(name));
  }

  private static boolean isMeantAsCode(ShellSource source, int offset) {
    return source.commands().stream()
        .anyMatch(command -> command.start() == offset && ShellSource.isComputed(command));
  }

  private static boolean hasPrecondition(WrittenResource resource, String name) {
    return resource.config().lifecycle().preconditions().stream()
        .anyMatch(rule -> mentions(rule.condition(), name));
  }

  private static boolean mentions(Expression expression, String name) {
    return CommandText.nameUnder("var", expression).equals(Optional.of(name))
        || expression.children().stream().anyMatch(part -> mentions(part, name));
  }

  /** The variable whose unchecked text the expression yields. */
  private Optional<String> freeText(Expression expression, ModuleConfig module) {
    List<Expression> sources = List.of();
    if (expression instanceof Expression.Conditional choice) {
      sources = List.of(choice.whenTrue(), choice.whenFalse());
    } else if (expression instanceof Expression.Template template) {
      sources = template.parts();
    } else if (expression instanceof Expression.Call call && KEEP_THE_TEXT.contains(call.name())) {
      sources = call.arguments();
    }
    return sources.stream()
        .flatMap(source -> freeText(source, module).stream())
        .findFirst()
        .or(
            () ->
                variableOf(expression, module)
                    .filter(variable -> variable.validations().isEmpty())
                    .filter(
                        variable ->
                            typeOf(expression, variable).equals(Type.STRING)
                                && comesFromOutside(variable, module))
                    .map(VariableConfig::name));
  }

  private static Optional<VariableConfig> variableOf(Expression expression, ModuleConfig module) {
    return CommandText.nameUnder("var", expression)
        .map(module.variables()::get)
        .or(() -> whole(expression).flatMap(target -> variableOf(target, module)));
  }

  private static Optional<Expression> whole(Expression part) {
    if (part instanceof Expression.GetAttribute access) {
      return Optional.of(access.target());
    }
    return part instanceof Expression.Index index ? Optional.of(index.target()) : Optional.empty();
  }

  /** A variable with no type has that of its default, and else takes text. */
  private static Type typeOf(Expression expression, VariableConfig variable) {
    if (CommandText.nameUnder("var", expression).isPresent()) {
      Type declared = variable.type().type();
      return declared.equals(Type.DYNAMIC)
          ? variable.defaultValue().map(Value::type).orElse(Type.STRING)
          : declared;
    }
    Type whole = typeOf(whole(expression).orElseThrow(), variable);
    if (whole instanceof Type.ObjectOf object
        && expression instanceof Expression.GetAttribute access) {
      return object.attributes().getOrDefault(access.name(), Type.DYNAMIC);
    }
    return whole instanceof Type.CollectionOf collection ? collection.element() : Type.DYNAMIC;
  }

  /** A module's variable is only as free as what its caller gives it. */
  private boolean comesFromOutside(VariableConfig variable, ModuleConfig module) {
    if (module.path().isRoot()) {
      return true;
    }
    Attribute input = configuration.callOf(module.path()).inputs().get(variable.name());
    ModuleConfig caller = configuration.module(module.path().parent()).orElseThrow();
    return input != null
        && CommandText.of(input.expression(), caller).holes().values().stream()
            .anyMatch(hole -> freeText(hole, caller).isPresent());
  }
}
