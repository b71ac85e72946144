package dev.sutler.terraform.rerun;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.step.StepDefinition;
import dev.sutler.terraform.step.StepScope;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the files on the worker that go into a step's arguments. */
public final class StepFiles {
  private StepFiles() {}

  /** By argument, the files and folders that it names or reads, as far as they are known. */
  public static Map<String, List<Path>> of(StepDefinition step, StepScope scope) {
    Map<String, List<Path>> files = new TreeMap<>();
    step.inputs()
        .forEach(
            (name, expression) -> {
              List<Path> found = new ArrayList<>();
              if (step.namesFiles(name)) {
                texts(expression, scope)
                    .forEach(path -> resolve(path, scope).ifPresent(found::add));
              }
              findReads(expression, scope, new HashSet<>(), found);
              files.put(name, found);
            });
    return files;
  }

  /** The known strings that an expression comes to: one, or the elements of a list. */
  static List<String> texts(Expression expression, StepScope scope) {
    Value value =
        new Diagnostics()
            .attempt(() -> scope.evaluate(expression))
            .orElse(Value.unknown())
            .deepUnmarked();
    return (value.isPresent() && Types.isSequence(value.type())
            ? value.elements().stream()
            : Stream.of(value))
        .filter(part -> part.isPresent() && part.type().equals(Type.STRING))
        .map(Value::asString)
        .toList();
  }

  /** What a call such as {@code file}, {@code filesha256} or {@code templatefile} reads. */
  static Optional<Path> readBy(Expression.Call call, StepScope scope) {
    boolean reads = call.name().startsWith("file") || call.name().equals("templatefile");
    return reads && !call.arguments().isEmpty()
        ? texts(call.arguments().get(0), scope).stream()
            .findFirst()
            .flatMap(path -> resolve(path, scope))
        : Optional.empty();
  }

  static Optional<Attribute> localNamedBy(Expression expression, StepScope scope) {
    return expression instanceof Expression.GetAttribute attribute
            && attribute.target() instanceof Expression.Variable root
            && root.name().equals("local")
        ? Optional.ofNullable(scope.locals().get(attribute.name()))
        : Optional.empty();
  }

  /** Empty for text that is no path. */
  public static Optional<Path> resolve(String path, StepScope scope) {
    try {
      return Optional.of(scope.folder().resolve(path));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static void findReads(
      Expression expression, StepScope scope, Set<String> followed, List<Path> found) {
    if (expression instanceof Expression.Call call) {
      readBy(call, scope).ifPresent(found::add);
    }
    localNamedBy(expression, scope)
        .filter(local -> followed.add(local.name()))
        .ifPresent(local -> findReads(local.expression(), scope, followed, found));
    expression.children().forEach(child -> findReads(child, scope, followed, found));
  }
}
