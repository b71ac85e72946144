package dev.sutler.runtime.state;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.Target;
import dev.sutler.runtime.service.InstanceMove;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.State;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code state mv} makes of its two addresses. */
public final class StateMoves {
  private final List<InstanceAddress> taken;
  private final Target from;
  private final Target to;

  private StateMoves(State state, Target from, Target to) {
    this.taken = state.instances().stream().map(Instance::address).distinct().toList();
    this.from = from;
    this.to = to;
  }

  /** At least one move, or else a {@link NonRetryableException}. */
  public static List<InstanceMove> of(State state, Target from, Target to) {
    StateMoves moves = new StateMoves(state, from, to);
    if (from.resource().isPresent() != to.resource().isPresent()) {
      throw moves.refusal("one is a module and the other a resource. Give both addresses in full");
    }
    return from.resource().isPresent()
        ? moves.ofResource(from.resource().get(), to.resource().orElseThrow())
        : moves.ofModule();
  }

  private List<InstanceMove> ofModule() {
    int depth = from.module().steps().size();
    List<InstanceMove> moves =
        taken.stream()
            .filter(address -> address.module().steps().size() >= depth)
            .filter(address -> address.module().ancestor(depth).equals(from.module()))
            .map(address -> new InstanceMove(address, rehoused(address, depth)))
            .toList();
    if (moves.isEmpty()) {
      throw taken.stream().anyMatch(from::covers)
          ? refusal("the module has count or for_each. Move each of its instances, by its key")
          : nothingThere();
    }
    Set<ModuleInstance> inhabited =
        taken.stream().map(InstanceAddress::module).collect(Collectors.toSet());
    for (InstanceMove move : moves) {
      if (inhabited.contains(move.to().module())) {
        throw refusal(move.to().module() + " has resources already. Move them one by one");
      }
    }
    return moves;
  }

  private InstanceAddress rehoused(InstanceAddress address, int depth) {
    Stream<ModuleInstance.Step> inner = address.module().steps().stream().skip(depth);
    ModuleInstance module =
        new ModuleInstance(Stream.concat(to.module().steps().stream(), inner).toList());
    return address.block().instance(module, address.key());
  }

  private List<InstanceMove> ofResource(InstanceAddress source, InstanceAddress destination) {
    List<InstanceAddress> moving = taken.stream().filter(from::covers).toList();
    if (moving.isEmpty()) {
      throw nothingThere();
    }
    if (source.mode() != destination.mode()) {
      throw refusal("a data source and a managed resource cannot become each other");
    }
    if (!source.type().equals(destination.type())) {
      throw refusal("a resource keeps its type. Remove it from the state, and import it anew");
    }
    if (moving.equals(List.of(source))) {
      if (taken.contains(destination)) {
        throw occupied();
      }
      return List.of(new InstanceMove(source, destination));
    }
    if (!destination.key().equals(InstanceKey.NONE)) {
      throw refusal("it has count or for_each, so give a key in both addresses or in neither");
    }
    if (taken.stream().anyMatch(to::covers)) {
      throw occupied();
    }
    return moving.stream()
        .map(
            one ->
                new InstanceMove(
                    one, destination.block().instance(destination.module(), one.key())))
        .toList();
  }

  private NonRetryableException nothingThere() {
    return refusal("the stack has nothing there. `sutler state list` shows what it has");
  }

  private NonRetryableException occupied() {
    return refusal("that address is taken. Move or remove what is there first");
  }

  private NonRetryableException refusal(String reason) {
    return new NonRetryableException("%s cannot move to %s: %s.".formatted(from, to, reason));
  }
}
