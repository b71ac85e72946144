package dev.sutler.terraform.step;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.StoredHook;
import dev.sutler.terraform.state.StoredHooks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A step as far as a plan can tell.
 *
 * @param values its arguments but for the connection's credentials, unknown where they cannot be
 *     evaluated yet
 * @param commands what it runs on the worker, each a program with its arguments
 * @param paths the scripts, files and folders that it sends to a host, as far as they are known
 */
public record StepPreview(
    SortedMap<String, Value> values, List<List<String>> commands, List<String> paths) {
  private static final List<String> SHELL = List.of("/bin/sh", "-c");

  /** A creation step. */
  public static StepPreview of(StepDefinition definition, StepScope scope) {
    return of(definition, name -> scope, name -> Optional.empty());
  }

  /** A destroy hook, with the values that {@link DestroyHooks#evaluate} would take. */
  public static StepPreview of(
      DestroyHooks reader, StoredHooks hooks, int number, StepScope today) {
    StoredHook hook = hooks.hooks().get(number - 1);
    return of(
        reader.definition(hook),
        new HookValues(hooks.values(), today)::scopeFor,
        name -> Optional.ofNullable(Objects.requireNonNull(hook.arguments().get(name)).value()));
  }

  private static StepPreview of(
      StepDefinition definition,
      Function<String, StepScope> scopes,
      Function<String, Optional<Value>> last) {
    SortedMap<String, Value> values = new TreeMap<>();
    for (Map.Entry<String, Expression> argument : definition.arguments().entrySet()) {
      String name = argument.getKey();
      if (!ConnectionParameters.isCredential(name)) {
        Value now =
            new Diagnostics()
                .attempt(() -> scopes.apply(name).evaluate(argument.getValue()))
                .orElse(Value.unknown());
        values.put(name, now.isWhollyKnown() ? now : last.apply(name).orElse(now));
      }
    }
    List<List<String>> commands = new ArrayList<>();
    if (definition.type() instanceof LocalExecProvisioner) {
      List<String> interpreter = texts(values, LocalExecProvisioner.INTERPRETER).toList();
      for (StepParameter<String> text :
          List.of(LocalExecProvisioner.COMMAND, StepParameters.UNLESS)) {
        Expression expression = definition.arguments().get(text.name());
        if (expression != null) {
          List<String> words = new ArrayList<>(interpreter.isEmpty() ? SHELL : interpreter);
          words.add(
              texts(values, text)
                  .findFirst()
                  .orElseGet(() -> new PartialText(scopes.apply(text.name())).of(expression)));
          commands.add(List.copyOf(words));
        }
      }
    }
    List<String> paths =
        Stream.of(StepParameter.Role.SCRIPT_PATH, StepParameter.Role.UPLOAD_PATH)
            .flatMap(definition::parameters)
            .flatMap(parameter -> texts(values, parameter))
            .toList();
    return new StepPreview(values, commands, paths);
  }

  /** Where its commands start, from the run's folder; nothing if that is not known. */
  public Optional<String> workingDirectory() {
    Value given = values.getOrDefault(LocalExecProvisioner.WORKING_DIR.name(), Value.ofNull());
    return given.isNull()
        ? Optional.of("")
        : texts(values, LocalExecProvisioner.WORKING_DIR).findFirst();
  }

  /** The names that its {@code environment} is known to set. */
  public Set<String> variables() {
    Value given = values.getOrDefault(LocalExecProvisioner.ENVIRONMENT.name(), Value.ofNull());
    return given.isPresent() && Types.isMapping(given.type())
        ? given.attributes().keySet()
        : Set.of();
  }

  private static Stream<String> texts(Map<String, Value> values, StepParameter<?> parameter) {
    Value value = values.getOrDefault(parameter.name(), Value.ofNull()).deepUnmarked();
    return (value.isPresent() && Types.isSequence(value.type())
            ? value.elements().stream()
            : Stream.of(value))
        .filter(part -> part.isPresent() && part.type().equals(Type.STRING))
        .map(Value::asString);
  }

  @Override
  public String toString() {
    return "step with " + values.keySet();
  }
}
