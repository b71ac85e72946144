package dev.sutler.terraform.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.Target;
import dev.sutler.language.block.MovedBlock;
import dev.sutler.language.config.Transitions;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.ResourceType;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.ResourceObject;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code moved} blocks of a configuration, in the order in which they take effect. */
public final class MovedBlocks {
  private final ValidatedConfiguration validated;
  private final List<MovePattern> moves;

  /** Throws {@link DiagnosticsException} if they contradict each other or the configuration. */
  public MovedBlocks(ValidatedConfiguration validated) {
    this.validated = validated;
    List<MovePattern> written =
        Transitions.of(validated.inputs().configuration()).moves().stream()
            .map(MovePattern::of)
            .toList();
    Diagnostics diagnostics = new Diagnostics();
    for (int i = 0; i < written.size(); i++) {
      MovePattern move = written.get(i);
      List<MovePattern> earlier = written.subList(0, i);
      diagnostics.collect(() -> check(move, earlier));
    }
    diagnostics.throwIfErrors();
    TopologicalOrder<MovePattern> ordering =
        new TopologicalOrder<>(
            written,
            move ->
                written.stream()
                    .filter(other -> move.follows(other) && !move.equals(other))
                    .toList());
    if (!ordering.cycle().isEmpty()) {
      throw ordering
          .cycle()
          .get(0)
          .refusal(
              "Moves go round in a circle",
              "These moved blocks lead into each other, so there is no last address. Remove one.\n%s"
                  .formatted(
                      ordering.cycle().stream()
                          .sorted(Comparator.comparing(written::indexOf))
                          .map(MovePattern::describe)
                          .collect(Collectors.joining("\n"))));
    }
    this.moves = List.copyOf(ordering.sorted());
  }

  /** The state with each instance where it now belongs, and the dependencies on it following. */
  public State applyTo(State state, Diagnostics diagnostics) {
    if (moves.isEmpty()) {
      return state;
    }
    Map<InstanceAddress, AddressPattern> places = new LinkedHashMap<>();
    state.instances().forEach(one -> places.put(one.address(), AddressPattern.of(one.address())));
    moves.forEach(move -> make(move, places, diagnostics));
    Map<InstanceAddress, InstanceAddress> addresses = new HashMap<>();
    Map<BlockAddress, Set<BlockAddress>> destinations = new HashMap<>();
    places.forEach(
        (old, place) -> {
          InstanceAddress now = place.address(old.mode(), old.type());
          addresses.put(old, now);
          destinations.computeIfAbsent(old.block(), block -> new TreeSet<>()).add(now.block());
        });
    List<Instance> moved = new ArrayList<>();
    for (Instance instance : state.instances()) {
      InstanceAddress now = Objects.requireNonNull(addresses.get(instance.address()));
      List<BlockAddress> dependencies =
          instance.dependencies().stream()
              .flatMap(block -> destinations.getOrDefault(block, Set.of(block)).stream())
              .filter(block -> !block.equals(now.block()))
              .distinct()
              .toList();
      moved.add(
          instance.withAddress(now).withOrdering(dependencies, instance.createBeforeDestroy()));
    }
    return new State(moved, state.outputs());
  }

  /** Whether a block speaks of the resource, which then does not move merely for its count. */
  public boolean mention(InstanceAddress address) {
    AddressPattern place = AddressPattern.of(address);
    return moves.stream()
        .filter(move -> move.block().from().resource().isPresent())
        .anyMatch(move -> move.from().whole().covers(place) || move.to().whole().covers(place));
  }

  /** Reports the moves away from instances that count or for_each still makes. */
  public void requireVacated(Stream<Target> declared, Diagnostics diagnostics) {
    if (moves.isEmpty()) {
      return;
    }
    List<AddressPattern> places =
        declared.map(target -> AddressPattern.of(ModulePath.ROOT, target)).toList();
    for (MovePattern move : moves) {
      if (places.stream().anyMatch(move.from()::covers)) {
        diagnostics.addAll(stillDeclared(move).diagnostics());
      }
    }
  }

  /** The object as one of the type at its new address, which only that type's provider can make. */
  public static Instance converted(
      Instance before, Instance moved, ValidatedConfiguration validated, RunScope scope) {
    String formerType = before.address().type();
    if (formerType.equals(moved.address().type())) {
      return moved;
    }
    ResourceBlock block =
        validated
            .block(moved.address().block())
            .orElseThrow(
                () ->
                    DiagnosticsException.error(
                        "invalid-move",
                        "Move to an undeclared resource",
                        "%s would become %s, which is not declared. Declare it, or remove the moved block."
                            .formatted(before.address(), moved.address()),
                        null));
    ResourceType type = block.type();
    ResourceObject old = moved.object();
    Provider.MoveSource source =
        new Provider.MoveSource(
            old.provider().source().toString(),
            formerType,
            old.schemaVersion(),
            old.attributes().deepUnmarked(),
            old.privateData(),
            old.identity());
    Provider.Snapshot answer =
        block
            .calls(scope.providers(), old.attributes())
            .ask(() -> scope.provider(type.provider()).move(type.name(), source));
    Value secretsKept = SecretValues.markEchoes(answer.attributes(), old.attributes());
    return moved.withObject(type.object(answer, secretsKept, old.partial()));
  }

  private static void make(
      MovePattern move, Map<InstanceAddress, AddressPattern> places, Diagnostics diagnostics) {
    List<AddressPattern> before = List.copyOf(places.values());
    Map<AddressPattern, Boolean> occupied = new HashMap<>();
    for (Map.Entry<InstanceAddress, AddressPattern> entry : places.entrySet()) {
      AddressPattern place = entry.getValue();
      if (!move.from().covers(place)) {
        continue;
      }
      AddressPattern destination = move.to().beside(place, move.depth());
      if (occupied.computeIfAbsent(destination, to -> before.stream().anyMatch(to::covers))) {
        diagnostics.warning(
            "move-blocked",
            entry.getKey() + " cannot move",
            "The state already has something at %s, so it stays, and may be destroyed. To keep it, settle this with `sutler state mv` or `sutler state rm`."
                .formatted(move.block().to()),
            move.block().range());
      } else {
        entry.setValue(destination.receive(place, move.from()));
      }
    }
  }

  private void check(MovePattern move, List<MovePattern> earlier) {
    MovedBlock block = move.block();
    if (move.from().equals(move.to())) {
      throw move.refusal("Move to the same address", "Correct one end, or remove the block.");
    }
    for (MovePattern other : earlier) {
      if (move.from().sameAs(other.from()) != move.to().sameAs(other.to())) {
        throw move.refusal(
            "Moves in conflict",
            "The block at %s shares one end with this one. An object has one origin and one destination: chain the moves, or remove one."
                .formatted(other.block().range()));
      }
    }
    if (move.from().isWhole() && !block.from().hasKey() && isDeclared(block)) {
      throw stillDeclared(move);
    }
  }

  private boolean isDeclared(MovedBlock block) {
    Target from =
        Target.parse((block.module().isRoot() ? "" : block.module() + ".") + block.from());
    return RemovedBlocks.isDeclared(from, validated.inputs().configuration());
  }

  private static DiagnosticsException stillDeclared(MovePattern move) {
    return move.refusal(
        "Moved object is still declared",
        "The configuration still has %s. Declare it as %s instead, or remove this block."
            .formatted(move.block().from(), move.block().to()));
  }
}
