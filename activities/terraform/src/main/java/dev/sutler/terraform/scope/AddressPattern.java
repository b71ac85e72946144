package dev.sutler.terraform.scope;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.address.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One end of a move, from the root: module calls and perhaps a resource, some with any key. */
record AddressPattern(List<Segment> segments) {
  /**
   * A module call or a resource.
   *
   * @param type empty for a module call
   * @param key null for any key
   */
  record Segment(String type, String name, @Nullable InstanceKey key) {
    boolean overlaps(Segment other) {
      return name.equals(other.name)
          && type.equals(other.type)
          && (key == null || other.key == null || key.equals(other.key));
    }

    Segment with(@Nullable InstanceKey other) {
      return new Segment(type, name, other);
    }

    InstanceKey keyOrNone() {
      return Objects.requireNonNullElse(key, InstanceKey.NONE);
    }
  }

  static AddressPattern of(InstanceAddress address) {
    return of(ModulePath.ROOT, new Target(address.module(), Optional.of(address)));
  }

  /** The target, in every instance of the module that names it. */
  static AddressPattern of(ModulePath module, Target target) {
    List<Segment> segments = new ArrayList<>();
    module.names().forEach(name -> segments.add(new Segment("", name, null)));
    target.module().steps().forEach(step -> segments.add(new Segment("", step.name(), step.key())));
    target
        .resource()
        .ifPresent(
            resource -> {
              String prefix = resource.mode() == ResourceMode.MANAGED ? "" : "data.";
              segments.add(new Segment(prefix + resource.type(), resource.name(), resource.key()));
            });
    return new AddressPattern(segments);
  }

  Segment last() {
    return segments.get(segments.size() - 1);
  }

  /** Whether it means all instances of its last segment. */
  boolean isWhole() {
    return last().key() == null;
  }

  AddressPattern whole() {
    List<Segment> open = new ArrayList<>(segments);
    open.set(open.size() - 1, last().with(null));
    return new AddressPattern(open);
  }

  /** Whether the other may be the same as this, or lie inside it. */
  boolean covers(AddressPattern other) {
    if (other.segments.size() < segments.size()) {
      return false;
    }
    for (int i = segments.size() - 1; i >= 0; i--) {
      if (!segments.get(i).overlaps(other.segments.get(i))) {
        return false;
      }
    }
    return true;
  }

  boolean sameAs(AddressPattern other) {
    return segments.size() == other.segments.size()
        && isWhole() == other.isWhole()
        && covers(other);
  }

  /** Whether the other is a proper part of this. */
  boolean encloses(AddressPattern other) {
    return covers(other)
        && (other.segments.size() > segments.size() || (isWhole() && !other.isWhole()));
  }

  /** This pattern in the one instance of its declaring module that holds {@code address}. */
  AddressPattern beside(AddressPattern address, int depth) {
    List<Segment> fixed = new ArrayList<>(address.segments.subList(0, depth));
    fixed.addAll(segments.subList(depth, segments.size()));
    return new AddressPattern(fixed);
  }

  /** Where an address that {@code from} covers comes to lie in this. */
  AddressPattern receive(AddressPattern address, AddressPattern from) {
    int matched = from.segments.size();
    List<Segment> moved = new ArrayList<>(segments);
    if (isWhole()) {
      moved.set(moved.size() - 1, last().with(address.segments.get(matched - 1).key()));
    }
    moved.addAll(address.segments.subList(matched, address.segments.size()));
    return new AddressPattern(moved);
  }

  /** The address of a pattern that names one instance of a resource. */
  InstanceAddress address(ResourceMode mode, String typeOfData) {
    ModuleInstance module = ModuleInstance.ROOT;
    for (Segment call : segments.subList(0, segments.size() - 1)) {
      module = module.child(call.name(), call.keyOrNone());
    }
    String type = mode == ResourceMode.MANAGED ? last().type() : typeOfData;
    return new InstanceAddress(module, mode, type, last().name(), last().keyOrNone());
  }
}
