package dev.sutler.terraform.rollout;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.block.ChangeRules;
import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.body.BodyExpressions;
import dev.sutler.language.body.Condition;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.scope.DependencyGraph;
import dev.sutler.language.scope.Node;
import dev.sutler.language.scope.Reference;
import dev.sutler.language.scope.References;
import dev.sutler.language.scope.Referent;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.terraform.rollout.InstanceUse.Reach;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds which instances of other blocks an instance reads. To the dependency graph, {@code
 * machine[count.index]} is all of {@code machine}; a rollout must know that it is one key. Keys are
 * followed through locals, splats, {@code for}, {@code element}, {@code lookup} and {@code
 * each.value}. Whatever cannot be followed counts as reading more, never less.
 */
public final class InstanceUses {
  private static final Reach OWN = new InstanceUse.OwnKey();
  private static final Reach ANY = new InstanceUse.AnyKey();

  /**
   * A name that a loop binds.
   *
   * @param asKey what it selects when used as an index
   * @param read takes the attribute that is read of it
   */
  private record Bound(Reach asKey, Consumer<Optional<String>> read) {}

  /** A local value, and how it is used: by its keys alone if {@code reach} is absent. */
  private record LocalUse(String name, Optional<Reach> reach, Optional<String> attribute) {}

  private final ResourceConfig reader;
  private final DependencyGraph graph;
  private final ModuleConfig module;
  private final boolean valuesAreKeys;
  private final Set<InstanceUse> found = new LinkedHashSet<>();
  private final Set<LocalUse> seen = new HashSet<>();
  private final Deque<LocalUse> pending = new ArrayDeque<>();

  private InstanceUses(ResourceConfig reader, DependencyGraph graph, Fleets fleets) {
    this.reader = reader;
    this.graph = graph;
    this.module = graph.configuration().module(reader.address().module()).orElseThrow();
    this.valuesAreKeys = fleets.valuesAreKeys(reader.address());
  }

  /** What the block's arguments, conditions, triggers and steps read. */
  public static Set<InstanceUse> of(BlockAddress block, DependencyGraph graph, Fleets fleets) {
    return graph
        .configuration()
        .resource(block)
        .map(reader -> new InstanceUses(reader, graph, fleets).find())
        .orElse(Set.of());
  }

  private Set<InstanceUse> find() {
    // The count is settled by the plan, but for_each is evaluated again for each.value.
    reader.forEach().ifPresent(collection -> readKeys(collection, Map.of()));
    expressions().forEach(expression -> read(expression, Optional.empty(), Map.of()));
    while (!pending.isEmpty()) {
      LocalUse use = pending.remove();
      Expression value = Objects.requireNonNull(module.locals().get(use.name())).expression();
      use.reach()
          .ifPresentOrElse(
              reach -> readElement(value, reach, use.attribute(), Map.of()),
              () -> readKeys(value, Map.of()));
    }
    Stream.concat(
            Stream.of(Node.of(reader.address())),
            seen.stream().map(use -> new Node(module.path(), new Referent.Local(use.name()))))
        .flatMap(node -> graph.dependenciesOf(node).stream())
        .filter(node -> !(node.referent() instanceof Referent.Local))
        .filter(node -> node.resource().filter(InstanceUses::isStored).isEmpty())
        .distinct()
        .flatMap(node -> graph.resourcesBefore(node).stream())
        .forEach(
            block ->
                found.add(new InstanceUse(block, new InstanceUse.Anywhere(), Optional.empty())));
    return found;
  }

  private Stream<Expression> expressions() {
    ResourceConfig.Lifecycle lifecycle = reader.lifecycle();
    List<Body> bodies = new ArrayList<>(List.of(reader.body()));
    reader.connection().ifPresent(connection -> bodies.add(connection.body()));
    for (ProvisionerConfig step : reader.provisioners()) {
      bodies.add(step.body());
      step.connection().ifPresent(connection -> bodies.add(connection.body()));
    }
    return Stream.of(
            bodies.stream().flatMap(body -> BodyExpressions.of(body).stream()),
            Stream.concat(lifecycle.preconditions().stream(), lifecycle.postconditions().stream())
                .map(Condition::condition),
            // The plan settles triggers, so they need no value; one by key still pairs two blocks.
            lifecycle.changeRules().triggers().stream()
                .filter(
                    trigger ->
                        trigger.key().filter(key -> reachOf(key, Map.of()).equals(OWN)).isPresent())
                .map(ChangeRules.Trigger::written))
        .flatMap(expressions -> expressions);
  }

  /** The value is read, or one attribute of it. */
  private void read(Expression written, Optional<String> attribute, Map<String, Bound> names) {
    Expression value = unwrapped(written);
    Optional<ResourceConfig> resource = resourceIn(value, names);
    if (resource.isPresent()) {
      if (resource.get().repetition().isEmpty()) {
        add(resource.get(), OWN, attribute);
      } else {
        add(
            resource.get(),
            attribute.map(InstanceKey::of).<Reach>map(InstanceUse.OneKey::new).orElse(ANY),
            Optional.empty());
      }
    } else if (value instanceof Expression.Variable name && names.containsKey(name.name())) {
      names.get(name.name()).read().accept(attribute);
    } else if (is(value, "each", "value", names)) {
      reader.forEach().ifPresent(collection -> readElement(collection, OWN, attribute, Map.of()));
    } else if (localIn(value, names).isPresent()
        || value instanceof Expression.Splat
        || value instanceof Expression.Loop) {
      readElement(value, ANY, Optional.empty(), names);
    } else if (value instanceof Expression.GetAttribute step) {
      read(step.target(), Optional.of(step.name()), names);
    } else if (value instanceof Expression.Index || calls(value, "element", "lookup")) {
      List<Expression> parts = value.children();
      readElement(
          parts.get(0), parts.size() > 1 ? reachOf(parts.get(1), names) : ANY, attribute, names);
      parts.stream().skip(1).forEach(part -> read(part, Optional.empty(), names));
    } else if (calls(value, "length", "keys")) {
      readKeys(value.children().get(0), names);
    } else {
      value.children().forEach(part -> read(part, Optional.empty(), names));
    }
  }

  /** The elements that {@code reach} selects are read, or one attribute of them. */
  private void readElement(
      Expression written, Reach reach, Optional<String> attribute, Map<String, Bound> names) {
    Expression collection = unwrapped(written);
    Optional<ResourceConfig> repeated = repeatedIn(collection, names);
    Optional<String> local = localIn(collection, names);
    if (repeated.isPresent()) {
      add(repeated.get(), reach, attribute);
    } else if (local.isPresent()) {
      follow(new LocalUse(local.get(), Optional.of(reach), attribute));
    } else if (collection instanceof Expression.Splat splat) {
      boolean plain = splat.each() instanceof Expression.SplatItem;
      readElement(splat.source(), reach, plain ? attribute : firstAttribute(splat.each()), names);
      read(splat.each(), Optional.empty(), names);
    } else if (collection instanceof Expression.For loop) {
      readKeys(loop, names);
      read(loop.value(), loop.grouped() ? Optional.empty() : attribute, inside(loop, reach, names));
    } else if (collection instanceof Expression.TemplateFor loop) {
      readKeys(loop.collection(), names);
      read(loop.body(), Optional.empty(), inside(loop, ANY, names));
    } else if (calls(collection, "values")) {
      readElement(collection.children().get(0), ANY, attribute, names);
    } else {
      read(collection, Optional.empty(), names);
    }
  }

  /** Only which elements the collection has is read. The plan has settled that for a block. */
  private void readKeys(Expression written, Map<String, Bound> names) {
    Expression collection = unwrapped(written);
    Optional<String> local = localIn(collection, names);
    if (local.isPresent()) {
      follow(new LocalUse(local.get(), Optional.empty(), Optional.empty()));
    } else if (collection instanceof Expression.Splat splat) {
      readKeys(splat.source(), names);
    } else if (collection instanceof Expression.For loop) {
      readKeys(loop.collection(), names);
      Stream.of(loop.key(), loop.condition())
          .filter(Objects::nonNull)
          .forEach(part -> read(part, Optional.empty(), inside(loop, ANY, names)));
    } else if (repeatedIn(collection, names).isEmpty()) {
      read(collection, Optional.empty(), names);
    }
  }

  /** The names in a loop, of whose result the elements that {@code reach} selects are read. */
  private Map<String, Bound> inside(Expression.Loop loop, Reach reach, Map<String, Bound> names) {
    String keyedBy = null;
    if (loop instanceof Expression.For result) {
      if (result.key() == null) {
        // A condition shifts the indexes of a list.
        keyedBy =
            result.condition() == null ? Objects.requireNonNullElse(loop.keyName(), "") : null;
      } else if (unwrapped(result.key()) instanceof Expression.Variable name) {
        keyedBy = name.name();
      }
    }
    Reach source = Objects.requireNonNullElse(loop.keyName(), "").equals(keyedBy) ? reach : ANY;
    Map<String, Bound> inside = new HashMap<>(names);
    if (loop.keyName() != null) {
      inside.put(loop.keyName(), new Bound(source, attribute -> {}));
    }
    inside.put(
        loop.valueName(),
        new Bound(
            loop.valueName().equals(keyedBy) ? reach : ANY,
            attribute -> readElement(loop.collection(), source, attribute, names)));
    return inside;
  }

  private Reach reachOf(Expression written, Map<String, Bound> names) {
    Expression key = unwrapped(written);
    if (is(key, "count", "index", names)
        || is(key, "each", "key", names)
        || (valuesAreKeys && is(key, "each", "value", names))) {
      return OWN;
    }
    if (key instanceof Expression.Variable name && names.containsKey(name.name())) {
      return names.get(name.name()).asKey();
    }
    InstanceKey literal = References.literalKey(key);
    return literal.equals(InstanceKey.NONE) ? ANY : new InstanceUse.OneKey(literal);
  }

  /** A key of another kind than the block's is converted or counts positions, so it may be any. */
  private void add(ResourceConfig block, Reach reach, Optional<String> attribute) {
    boolean fits =
        reach instanceof InstanceUse.OneKey one
            ? block.count().isPresent() == (one.key() instanceof InstanceKey.Index)
            : !reach.equals(OWN) || KeyKind.of(block) == KeyKind.of(reader);
    found.add(new InstanceUse(block.address(), fits ? reach : ANY, attribute));
  }

  private void follow(LocalUse use) {
    if (seen.add(use)) {
      pending.add(use);
    }
  }

  private Optional<ResourceConfig> repeatedIn(Expression value, Map<String, Bound> names) {
    return resourceIn(value, names).filter(block -> block.repetition().isPresent());
  }

  private Optional<ResourceConfig> resourceIn(Expression value, Map<String, Bound> names) {
    return referentOf(value, names)
        .flatMap(referent -> new Node(module.path(), referent).resource())
        .flatMap(graph.configuration()::resource);
  }

  private static Optional<String> localIn(Expression value, Map<String, Bound> names) {
    return referentOf(value, names).orElse(null) instanceof Referent.Local local
        ? Optional.of(local.name())
        : Optional.empty();
  }

  /** What the expression names, if it is a name with nothing after it. */
  private static Optional<Referent> referentOf(Expression value, Map<String, Bound> names) {
    Expression root = value;
    while (root instanceof Expression.GetAttribute step) {
      root = step.target();
    }
    if (!(root instanceof Expression.Variable name) || names.containsKey(name.name())) {
      return Optional.empty();
    }
    return new Diagnostics()
        .attempt(() -> References.in(value).get(0))
        .filter(reference -> reference.rest().isEmpty())
        .map(Reference::referent);
  }

  private static boolean is(Expression value, String root, String name, Map<String, Bound> names) {
    return value instanceof Expression.GetAttribute step
        && step.name().equals(name)
        && step.target() instanceof Expression.Variable start
        && start.name().equals(root)
        && !names.containsKey(root);
  }

  private static boolean calls(Expression value, String... functions) {
    return value instanceof Expression.Call call
        && List.of(functions).contains(call.name())
        && !call.arguments().isEmpty()
        && !call.expandFinal();
  }

  private static Optional<String> firstAttribute(Expression each) {
    if (each instanceof Expression.GetAttribute step
        && step.target() instanceof Expression.SplatItem) {
      return Optional.of(step.name());
    }
    return each.children().stream().findFirst().flatMap(InstanceUses::firstAttribute);
  }

  private static Expression unwrapped(Expression value) {
    return value instanceof Expression.Parenthesized || value instanceof Expression.TemplateWrap
        ? unwrapped(value.children().get(0))
        : value;
  }

  private static boolean isStored(BlockAddress block) {
    return block.mode() != ResourceMode.EPHEMERAL;
  }
}
