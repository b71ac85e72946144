package dev.sutler.runtime.state;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.HostEndpoint;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.OutputValue;
import dev.sutler.terraform.state.Provisioning;
import dev.sutler.terraform.state.ResourceObject;
import dev.sutler.terraform.state.SecretValues;
import dev.sutler.terraform.state.State;
import dev.sutler.terraform.state.StepRecord;
import dev.sutler.terraform.state.StoredHooks;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A state that holds no secret, for those who may only read. It renders as the whole state does.
 * Not even the type of a sensitive value is kept, as an object's type has its keys.
 */
public final class MaskedState {
  private static final Value HIDDEN = Value.of(Masker.MASK).withMark(Mark.SENSITIVE);

  private final State state;
  private final Masker masker;

  public MaskedState(State state) {
    this(state, List.of());
  }

  private MaskedState(State state, List<String> moreSecrets) {
    this.state = state;
    this.masker = new Masker().learn(SecretValues.heldBy(state.instances())).learn(moreSecrets);
  }

  /** Without hooks, pinned keys, digests of steps, and what providers keep for themselves. */
  public State state() {
    // An attribute that feeds a sensitive output has no mark. Another output that has the same
    // value is different: its author has published it.
    MaskedState stricter = new MaskedState(state, SecretValues.ofOutputs(state.outputs()));
    return new State(state.instances().stream().map(stricter::instance).toList(), outputs());
  }

  /** A sensitive one is null. In the others, a copy of one of the state's secrets is masked. */
  public Map<String, OutputValue> outputs() {
    Map<String, OutputValue> outputs = new TreeMap<>(state.outputs());
    outputs.replaceAll(
        (name, output) ->
            new OutputValue(
                output.sensitive() ? Value.ofNull() : mask(output.value()).deepUnmarked(),
                output.sensitive()));
    return outputs;
  }

  private Instance instance(Instance instance) {
    ResourceObject object = instance.object();
    return instance
        .withObject(
            new ResourceObject(
                object.provider(),
                object.schemaVersion(),
                attributes(SecretValues.markEchoes(object.attributes())),
                "",
                null,
                object.partial()))
        .withHooks(StoredHooks.NONE)
        .withProvisioning(provisioning(instance.provisioning()));
  }

  /** They stay an object even if they are sensitive as a whole. */
  private Value attributes(Value attributes) {
    return attributes.isPresent() && attributes.isMarked()
        ? mask(attributes.unmarked().mapParts((step, part) -> part.withMark(Mark.SENSITIVE)))
        : mask(attributes);
  }

  private Provisioning provisioning(Provisioning whole) {
    Map<String, Value> captured = new TreeMap<>(whole.captured());
    captured.replaceAll((name, value) -> mask(value));
    HostEndpoint at = whole.endpoint();
    return new Provisioning(
        whole.steps().stream().map(StepRecord::withoutDigests).toList(),
        captured,
        Map.of(),
        at == null
            ? null
            : new HostEndpoint(masker.mask(at.host()), at.port(), masker.mask(at.user())));
  }

  private Value mask(Value value) {
    if (value.isMarked()) {
      return value.isNull() ? Value.nullOf(Type.STRING).withMark(Mark.SENSITIVE) : HIDDEN;
    }
    if (!value.isPresent() || value.type().equals(Type.BOOL)) {
      return value;
    }
    if (value.type().equals(Type.STRING)) {
      return Value.of(masker.mask(value.asString()));
    }
    if (value.type().equals(Type.NUMBER)) {
      String text = value.asReal().toString();
      return masker.mask(text).equals(text) ? value : HIDDEN;
    }
    if (value.size() == 0) {
      return value;
    }
    return Types.isMapping(value.type()) ? mapping(value) : sequence(value);
  }

  private Value mapping(Value value) {
    Map<String, Value> entries = new TreeMap<>();
    value.attributes().forEach((key, part) -> entries.put(masker.mask(key), mask(part)));
    return sharedType(value, entries.values())
        .map(type -> Value.map(type, entries))
        .orElseGet(() -> Value.object(entries));
  }

  private Value sequence(Value value) {
    List<Value> elements = value.elements().stream().map(this::mask).toList();
    return sharedType(value, elements)
        .map(
            type ->
                value.type() instanceof Type.SetOf
                    ? Value.set(type, elements)
                    : Value.list(type, elements))
        .orElseGet(() -> Value.tuple(elements));
  }

  /** Empty unless the value is a collection whose parts, once masked, still have one type. */
  private static Optional<Type> sharedType(Value value, Collection<Value> parts) {
    List<Type> types = parts.stream().map(Value::type).distinct().toList();
    return value.type() instanceof Type.CollectionOf && types.size() == 1
        ? Optional.of(types.get(0))
        : Optional.empty();
  }
}
