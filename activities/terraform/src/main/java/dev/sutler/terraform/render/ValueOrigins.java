package dev.sutler.terraform.render;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.Repeatable;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.ModuleCall;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that go into an expression, as far as the configuration and the plan hold them.
 * It calls no function, so it needs neither the configuration's files nor its providers.
 */
final class ValueOrigins {
  private final Configuration configuration;
  private final Map<String, Value> variables;
  private final Map<BlockAddress, List<Value>> objects;
  private final Map<String, List<Value>> named = new HashMap<>();

  /** Where an expression is written. */
  private record Place(ModuleConfig module, @Nullable Repeatable block) {}

  ValueOrigins(
      Configuration configuration,
      Map<String, Value> variables,
      Map<BlockAddress, List<Value>> objects) {
    this.configuration = configuration;
    this.variables = variables;
    this.objects = objects;
  }

  List<Value> of(ModuleConfig module, @Nullable Repeatable block, Expression expression) {
    return of(new Place(module, block), expression);
  }

  private List<Value> of(Place place, Expression expression) {
    Optional<Value> constant = ExpressionJson.constant(expression);
    if (constant.isPresent()) {
      return List.of(constant.get());
    }
    if (expression instanceof Expression.GetAttribute attribute) {
      return attribute(place, attribute.target(), attribute.name());
    }
    if (expression instanceof Expression.Index index) {
      return index.key() instanceof Expression.StringLiteral key
              && !isResource(place, index.target())
          ? attribute(place, index.target(), key.value())
          : elements(place, index.target());
    }
    if (expression instanceof Expression.ObjectConstructor object) {
      return object.items().stream().flatMap(item -> entries(place, item)).toList();
    }
    if (expression instanceof Expression.TupleConstructor tuple) {
      return List.of(Value.tuple(all(place, tuple.elements())));
    }
    if (expression instanceof Expression.Conditional choice) {
      return all(place, List.of(choice.whenTrue(), choice.whenFalse()));
    }
    if (expression instanceof Expression.Call call && call.name().startsWith("file")) {
      // A secret's path is no secret.
      return List.of();
    }
    if (expression instanceof Expression.Variable root) {
      return root.name().equals("self") && place.block() instanceof ResourceConfig resource
          ? objects.getOrDefault(resource.address(), List.of())
          : List.of();
    }
    boolean joinsText = expression instanceof Expression.Template;
    return all(
        place,
        expression.children().stream()
            .filter(part -> !(joinsText && part instanceof Expression.StringLiteral))
            .toList());
  }

  private List<Value> all(Place place, List<Expression> expressions) {
    return expressions.stream().flatMap(part -> of(place, part).stream()).distinct().toList();
  }

  private Stream<Value> entries(Place place, Expression.ObjectItem item) {
    String key = item.key() instanceof Expression.StringLiteral name ? name.value() : "";
    return of(place, item.value()).stream().map(value -> Value.object(Map.of(key, value)));
  }

  private List<Value> attribute(Place place, Expression target, String name) {
    ModuleConfig module = place.module();
    String root = target instanceof Expression.Variable variable ? variable.name() : "";
    if (root.equals("var") || root.equals("local")) {
      String key = module.path() + " " + root + "." + name;
      if (named.putIfAbsent(key, List.of()) == null) {
        named.put(key, root.equals("var") ? variable(module, name) : local(module, name));
      }
      return named.getOrDefault(key, List.of());
    }
    if (root.equals("each")) {
      return Optional.ofNullable(place.block())
          .filter(block -> name.equals("value"))
          .flatMap(Repeatable::forEach)
          .map(collection -> elements(new Place(module, null), collection))
          .orElse(List.of());
    }
    return resource(place, target, name)
        .orElseGet(
            () ->
                of(place, target).stream()
                    .filter(value -> value.isPresent() && Types.isMapping(value.type()))
                    .flatMap(value -> value.attribute(name).stream())
                    .toList());
  }

  /** A resource stands for all its instances, so an index into it changes nothing. */
  private List<Value> elements(Place place, Expression collection) {
    List<Value> whole = of(place, collection);
    return isResource(place, collection)
        ? whole
        : whole.stream()
            .filter(value -> value.isPresent() && !(value.type() instanceof Type.Primitive))
            .flatMap(value -> value.parts().stream())
            .toList();
  }

  private boolean isResource(Place place, Expression expression) {
    return expression instanceof Expression.GetAttribute block
        && resource(place, block.target(), block.name()).isPresent();
  }

  private Optional<List<Value>> resource(Place place, Expression type, String name) {
    ModulePath module = place.module().path();
    BlockAddress address = null;
    if (type instanceof Expression.Variable root) {
      address = new BlockAddress(module, ResourceMode.MANAGED, root.name(), name);
    } else if (type instanceof Expression.GetAttribute data
        && data.target() instanceof Expression.Variable root
        && root.name().equals("data")) {
      address = new BlockAddress(module, ResourceMode.DATA, data.name(), name);
    }
    return Optional.ofNullable(address).map(objects::get);
  }

  private List<Value> variable(ModuleConfig module, String name) {
    if (module.path().isRoot()) {
      return Stream.ofNullable(variables.get(name)).toList();
    }
    ModuleCall call = configuration.callOf(module.path());
    Attribute input = call.inputs().get(name);
    return input != null
        ? of(configuration.module(module.path().parent()).orElseThrow(), call, input.expression())
        : Stream.ofNullable(module.variables().get(name))
            .flatMap(variable -> variable.defaultValue().stream())
            .toList();
  }

  private List<Value> local(ModuleConfig module, String name) {
    Attribute local = module.locals().get(name);
    return local == null ? List.of() : of(module, null, local.expression());
  }
}
