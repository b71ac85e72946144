package dev.sutler.terraform.step;

import dev.sutler.base.step.StepContent;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.parser.JsonExpressions;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.StoredHook;
import dev.sutler.terraform.state.StoredHooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Stores destroy hooks with an instance, and makes steps of them again. Thread-safe. */
public final class DestroyHooks {
  private static final Map<StepParameter.Role, Integer> LARGEST_COPY =
      Map.of(
          StepParameter.Role.SCRIPT_PATH, 1024 * 1024, StepParameter.Role.UPLOAD_PATH, 64 * 1024);

  private final Map<StoredHook.Source, Expression> parsed = new ConcurrentHashMap<>();

  /**
   * Stores the hooks' present text. The values in {@code earlier} stay, and the rest are today's.
   */
  public StoredHooks store(ResourceSteps steps, StoredHooks earlier, StepScope today) {
    if (steps.hooks().isEmpty()) {
      return StoredHooks.NONE;
    }
    HookValues values = new HookValues(confirm(earlier, today).values(), today);
    steps.hooks().forEach(hook -> hook.arguments().values().forEach(values::complete));
    List<StoredHook> hooks =
        steps.hooks().stream().map(hook -> store(hook, earlier, values, today.folder())).toList();
    return new StoredHooks(hooks, values.stored(), steps.captures(), false);
  }

  /** Puts today's values, as far as there are any, in the place of provisional ones. */
  public StoredHooks confirm(StoredHooks hooks, StepScope today) {
    if (!hooks.provisional()) {
      return hooks;
    }

    HookValues fresh = new HookValues(Map.of(), today);
    hooks.hooks().forEach(hook -> definition(hook).arguments().values().forEach(fresh::complete));
    Map<String, Value> values = new HashMap<>(hooks.values());
    values.putAll(fresh.stored());
    return new StoredHooks(hooks.hooks(), values, hooks.captures(), false);
  }

  /** The hook as it was written. */
  public StepDefinition definition(StoredHook hook) {
    Map<String, Expression> arguments = new HashMap<>();
    hook.arguments()
        .forEach(
            (name, argument) ->
                arguments.put(
                    name, parsed.computeIfAbsent(argument.source(), DestroyHooks::parse)));
    SourceFile header = fileOf(hook.header());
    return new StepDefinition(
        hook.provisioner(),
        header.range(0, hook.header().text().length()),
        arguments,
        hook.retried(),
        hook.continueOnFailure(),
        hook.onTainted(),
        /* repeatable= */ false);
  }

  /** Checks a hook's settings, and returns its attempts as far as they are known. */
  public int checkSettings(
      StoredHooks hooks, int number, StepScope today, Diagnostics diagnostics) {
    StepScope scope = new HookValues(hooks.values(), today).scopeFor("");
    return StepEvaluator.checkSettings(
        definition(hooks.hooks().get(number - 1)), scope, diagnostics);
  }

  /**
   * Evaluates a hook. An argument that can no longer be evaluated has the value that it last had.
   *
   * @throws DiagnosticsException if there is no such value either
   */
  public StepEvaluator.Evaluated evaluate(StoredHooks hooks, int number, StepScope today) {
    StoredHook hook = hooks.hooks().get(number - 1);
    HookValues values = new HookValues(hooks.values(), today);
    return StepEvaluator.evaluate(
        definition(hook),
        (name, expression) -> {
          StoredHook.Argument argument = Objects.requireNonNull(hook.arguments().get(name));
          Value last = argument.value();
          Supplier<SecretTrace.Traced> afresh =
              () -> SecretTrace.evaluate(expression, values.scopeFor(name));
          return last == null
              ? afresh.get()
              : new Diagnostics()
                  .attempt(afresh)
                  .filter(traced -> traced.value().isWhollyKnown())
                  .orElseGet(() -> new SecretTrace.Traced(last, argument.secrets()));
        },
        path -> {
          String text = hook.files().get(path);
          return text == null || Files.exists(today.folder().resolve(path))
              ? new StepContent.LocalPath(path)
              : new StepContent.Text(text);
        });
  }

  private static StoredHook store(
      StepDefinition hook, StoredHooks earlier, HookValues values, Path folder) {
    Map<String, StoredHook.Argument> stored = new HashMap<>();
    StepArguments arguments = new StepArguments(hook);
    hook.arguments()
        .forEach(
            (name, expression) -> {
              StoredHook.Argument argument = store(name, expression, earlier, values);
              stored.put(name, argument);
              Optional.ofNullable(argument.value())
                  .ifPresent(value -> new Diagnostics().collect(() -> arguments.put(name, value)));
            });
    Map<String, String> files = new HashMap<>();
    LARGEST_COPY.forEach(
        (role, largest) -> {
          for (String path : arguments.paths(role)) {
            read(folder, path, largest)
                .or(() -> earlierCopy(earlier, path))
                .ifPresent(text -> files.put(path, text));
          }
        });
    return new StoredHook(
        hook.provisioner(),
        sourceOf(hook.header()),
        stored,
        hook.retried(),
        hook.continueOnFailure(),
        hook.onTainted(),
        files);
  }

  private static StoredHook.Argument store(
      String name, Expression expression, StoredHooks earlier, HookValues values) {
    StoredHook.Source source = sourceOf(expression.range());
    return new Diagnostics()
        .attempt(() -> SecretTrace.evaluate(expression, values.scopeFor(name)))
        .filter(traced -> HookValues.storable(traced.value()))
        .map(traced -> new StoredHook.Argument(source, traced.value(), traced.secrets()))
        .or(
            () ->
                earlier.hooks().stream()
                    .map(old -> old.arguments().get(name))
                    .filter(old -> old != null && old.source().text().equals(source.text()))
                    .findFirst()
                    .map(old -> new StoredHook.Argument(source, old.value(), old.secrets())))
        .orElseGet(() -> new StoredHook.Argument(source, null, List.of()));
  }

  private static Optional<String> earlierCopy(StoredHooks earlier, String path) {
    return earlier.hooks().stream()
        .map(old -> old.files().get(path))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /**
   * Nothing for a folder, or a file that is missing, large or not text: the hook needs it in place.
   */
  private static Optional<String> read(Path folder, String path, long largest) {
    try {
      Path file = folder.resolve(path);
      return Files.isRegularFile(file) && Files.size(file) <= largest
          ? Optional.of(Files.readString(file))
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static StoredHook.Source sourceOf(SourceRange range) {
    return new StoredHook.Source(range.file().name(), range.line(), range.text());
  }

  private static Expression parse(StoredHook.Source source) {
    SourceFile file = fileOf(source);
    return file.isJson()
        ? JsonExpressions.templates(Parser.parseJson(file))
        : Parser.parseExpression(file);
  }

  /** A heredoc ends only with its last line. */
  private static SourceFile fileOf(StoredHook.Source source) {
    return new SourceFile(source.file(), source.text() + "\n", source.line());
  }
}
