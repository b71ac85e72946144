package dev.sutler.terraform.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.block.ImportBlock;
import dev.sutler.language.body.Traversal;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.config.Transitions;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.Evaluator;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Rendering;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.provider.BlockCalls;
import dev.sutler.terraform.provider.Provider;
import dev.sutler.terraform.provider.ResourceType;
import dev.sutler.terraform.state.Instance;
import dev.sutler.terraform.state.InstanceStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds existing objects through their providers, and makes instances of them. */
public final class Imports {
  /**
   * One object to import.
   *
   * @param key its id as a string, or its identity as an object
   */
  public record Request(InstanceAddress address, Value key, SourceRange range) {}

  private final Map<BlockAddress, List<ImportBlock>> blocks;

  public Imports(Configuration configuration) {
    blocks =
        Transitions.of(configuration).imports().stream()
            .collect(Collectors.groupingBy(ImportBlock::block));
  }

  /** What the import blocks ask for a resource, whose instances are {@code declared}. */
  public Map<InstanceAddress, Request> into(
      ResourceBlock resource, List<InstanceAddress> declared, RunScope scope) {
    Map<InstanceAddress, Request> requests = new HashMap<>();
    for (ImportBlock block : blocks.getOrDefault(resource.address(), List.of())) {
      Set<InstanceAddress> addresses = Set.copyOf(declared);
      for (Map<String, Value> names : repetitions(block, in(scope, block, Map.of()))) {
        Request request = request(block, in(scope, block, names));
        if (!addresses.contains(request.address())) {
          throw undeclared(request.address(), block.to().range());
        }
        if (requests.put(request.address(), request) != null) {
          throw invalid(
              "%s is imported twice. Remove one of the two.".formatted(request.address()),
              block.range());
        }
      }
    }
    return requests;
  }

  /** The object as a ready instance with this id. It has run no step, and will run none. */
  public static Instance fetch(ResourceType type, Request request, String id, RunScope scope) {
    Body nothing = new Body(List.of(), List.of(), request.range());
    BlockCalls calls = new BlockCalls(scope.providers(), nothing, request.range(), Value.ofNull());
    Provider.Snapshot stub =
        calls.ask(() -> scope.provider(type.provider()).importObject(type.name(), request.key()));
    Provider.Snapshot found =
        calls
            .ask(
                () ->
                    scope
                        .provider(type.provider(), request.address().block())
                        .read(type.name(), id, stub))
            .orElseThrow(
                () ->
                    invalid(
                        "The provider finds no object %s for %s. Check the id, and the provider's account and region."
                            .formatted(Rendering.inline(request.key()), request.address()),
                        request.range()));
    return Instance.of(
        id, request.address(), InstanceStatus.READY, type.object(found, Value.ofNull(), false));
  }

  public static DiagnosticsException undeclared(
      InstanceAddress address, @Nullable SourceRange range) {
    return invalid(
        "The configuration does not declare %s. Write its resource block first, and give the key that its count or for_each makes."
            .formatted(address),
        range);
  }

  public static DiagnosticsException invalid(String detail, @Nullable SourceRange range) {
    return DiagnosticsException.error("invalid-import", "Cannot import", detail, range);
  }

  private static Evaluator in(RunScope scope, ImportBlock block, Map<String, Value> names) {
    return scope.scope(ModuleInstance.ROOT, block.block(), names).evaluator();
  }

  private static Request request(ImportBlock block, Evaluator evaluator) {
    InstanceAddress address =
        block
            .to()
            .target(key -> Traversal.keyOf(evaluator.evaluate(key), key.range()))
            .resource()
            .orElseThrow();
    SourceRange range = block.key().range();
    Value key = evaluator.evaluate(block.key());
    if (!block.byIdentity()) {
      key = TypeConstraint.of(Type.STRING).convert(key, "id", range);
    }
    if (key.isNull()
        || !key.isWhollyKnown()
        || !key.deepMarks().isEmpty()
        || (block.byIdentity() ? !Types.isMapping(key.type()) : key.asString().isEmpty())) {
      throw invalid(
          "%s that is known when planning, and neither sensitive nor ephemeral."
              .formatted(
                  block.byIdentity()
                      ? "The identity must be an object"
                      : "The id must be a string, not empty,"),
          range);
    }
    return new Request(address, key, block.range());
  }

  /** Unlike a resource's, this for_each takes lists too, as its keys name nothing. */
  private static List<Map<String, Value>> repetitions(ImportBlock block, Evaluator evaluator) {
    Expression written = block.forEach().orElse(null);
    if (written == null) {
      return List.of(Map.of());
    }
    Value all = evaluator.evaluate(written);
    boolean set = all.type() instanceof Type.SetOf;
    if (!all.isPresent()
        || all.isMarked()
        || (set && !all.isWhollyKnown())
        || !(Types.isMapping(all.type()) || Types.isSequence(all.type()))) {
      throw invalid(
          "for_each must be a map, a set or a list that is known when planning and not sensitive.",
          written.range());
    }
    if (Types.isMapping(all.type())) {
      return all.attributes().entrySet().stream()
          .map(entry -> each(Value.of(entry.getKey()), entry.getValue()))
          .toList();
    }
    List<Value> elements = all.elements();
    return IntStream.range(0, elements.size())
        .mapToObj(i -> each(set ? elements.get(i) : Value.of(i), elements.get(i)))
        .toList();
  }

  private static Map<String, Value> each(Value key, Value value) {
    return Map.of("each", Value.object(Map.of("key", key, "value", value)));
  }
}
