package dev.sutler.terraform.state;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.value.Heap;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds up what a state will hold, and refuses what would take it past what a worker can. A state
 * that is past the limit already may stay as large, and so can be changed and destroyed.
 * Thread-safe.
 */
public final class StateSize {

  /** A backslash, a letter and four digits. */
  private static final int ESCAPE = 6;

  private final long most;
  private final Map<String, Long> parts = new HashMap<>();
  private long total;

  private StateSize(long most) {
    this.most = most;
  }

  /** An empty count, for what is to take this state's place. */
  public static StateSize after(State state) {
    return new StateSize(Math.max(Heap.stateSize(), of(state)));
  }

  /** Like {@link #after}, with a quarter more for the values that a plan cannot know. */
  public static StateSize whileApplying(State state) {
    long planned = after(state).most;
    return new StateSize(planned + planned / 4);
  }

  /** Counts an object's attributes, some of which may be unknown yet. */
  public void require(InstanceAddress address, Value attributes, @Nullable SourceRange range) {
    require(address.toString(), planned(address, attributes), range);
  }

  public void require(String name, OutputValue output, @Nullable SourceRange range) {
    require("output." + name, of(output.value()), range);
  }

  /** Counts a whole state. */
  public void require(State state) {
    require("This state", of(state), null);
  }

  /** Counts what has been accepted before. */
  public synchronized void add(InstanceAddress address, Value attributes) {
    grow(address.toString(), planned(address, attributes));
  }

  /** Counts what exists, and so cannot be refused. */
  public synchronized void add(Instance instance) {
    grow(instance.address().toString(), of(instance));
  }

  private synchronized void require(String name, long size, @Nullable SourceRange range) {
    long growth = size - parts.getOrDefault(name, 0L);
    if (growth > 0 && total + growth > most) {
      throw DiagnosticsException.error(
          "limit-exceeded",
          "The state would be too large",
          """
          %s takes %d KiB, with which the stack passes the limit of %d MiB for its state. \
          Keep large content in files, split the stack, or %s."""
              .formatted(name, Math.max(1, size >> 10), Heap.stateSize() >> 20, Heap.REMEDY),
          range);
    }
    grow(name, size);
  }

  private void grow(String name, long size) {
    long growth = Math.max(0, size - parts.getOrDefault(name, 0L));
    parts.merge(name, growth, Long::sum);
    total += growth;
  }

  /** The output of a {@code terraform_data} is unknown in a plan, but will be its input. */
  private static long planned(InstanceAddress address, Value attributes) {
    Value object = attributes.unmarked();
    boolean echoes =
        address.type().equals("terraform_data")
            && object.isPresent()
            && object.attribute("output").filter(output -> !output.isKnown()).isPresent();
    return of(object) + (echoes ? object.attribute("input").map(StateSize::of).orElse(0L) : 0);
  }

  private static long of(State state) {
    return state.instances().stream().mapToLong(StateSize::of).sum()
        + state.outputs().values().stream().mapToLong(output -> of(output.value())).sum();
  }

  private static long of(Instance instance) {
    return of(instance.attributes())
        + of(instance.hooks().values().values())
        + of(instance.provisioning().captured().values());
  }

  private static long of(Collection<Value> values) {
    return values.stream().mapToLong(StateSize::of).sum();
  }

  private static long of(Value value) {
    return value.weight() + encodingOverhead(value.unmarked());
  }

  /** How many more bytes than characters the value's strings have as JSON. */
  private static long encodingOverhead(Value value) {
    if (!value.isPresent()) {
      return 0;
    }
    if (!(value.type() instanceof Type.Primitive)) {
      return value.parts().stream().mapToLong(part -> encodingOverhead(part.unmarked())).sum();
    }
    String text = value.type().equals(Type.STRING) ? value.asString() : "";
    long more = 0;
    for (int at = 0; at < text.length(); at++) {
      more += jsonBytes(text.charAt(at)) - 1;
    }
    return more;
  }

  private static int jsonBytes(char character) {
    return switch (character) {
      case '"', '\\', '\n', '\r', '\t' -> 2;
      default ->
          character < ' ' || Character.isSurrogate(character)
              ? ESCAPE
              : character < 0x80 ? 1 : character < 0x800 ? 2 : 3;
    };
  }
}
