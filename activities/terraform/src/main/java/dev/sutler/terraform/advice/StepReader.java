package dev.sutler.terraform.advice;

import dev.sutler.language.block.ProvisionerConfig;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Body;
import dev.sutler.terraform.advice.shell.ShellScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/** Reads the commands of provisioners, and each script file once. */
final class StepReader {
  private static final long LARGEST_SCRIPT = 1 << 20;

  private final Path folder;
  private final Map<String, Optional<ShellSource>> scripts = new HashMap<>();

  StepReader(Path folder) {
    this.folder = folder;
  }

  WrittenResource read(ModuleConfig module, ResourceConfig resource) {
    return new WrittenResource(
        module,
        resource,
        resource.provisioners().stream().map(step -> read(module, resource, step)).toList());
  }

  private WrittenStep read(ModuleConfig module, ResourceConfig resource, ProvisionerConfig step) {
    if (!usesPosixShell(module, resource, step)) {
      return new WrittenStep(step, List.of(), false);
    }
    List<Optional<ShellSource>> sources = new ArrayList<>();
    for (Attribute argument : step.body().attributes()) {
      switch (argument.name()) {
        case "command", "inline" ->
            sources.add(ShellSource.read(CommandText.of(argument.expression(), module)));
        case "script", "scripts" ->
            CommandText.of(argument.expression(), module)
                .text()
                .lines()
                .forEach(path -> sources.add(scripts.computeIfAbsent(path, this::script)));
        default -> {}
      }
    }
    return new WrittenStep(
        step,
        sources.stream().flatMap(Optional::stream).toList(),
        sources.stream().allMatch(Optional::isPresent));
  }

  private static boolean usesPosixShell(
      ModuleConfig module, ResourceConfig resource, ProvisionerConfig step) {
    if (step.type().equals("local-exec")) {
      return step.body()
          .expression("interpreter")
          .map(given -> CommandText.of(given, module).text().lines().toList())
          .map(
              words ->
                  ShellScript.isShell(words)
                      && words.get(words.size() - 1).matches("-[a-z]*c[a-z]*"))
          .orElse(true);
    }
    Optional<Body> connection = step.connectionOver(resource.connection());
    BiPredicate<String, String> defaultsTo =
        (name, value) ->
            connection
                .flatMap(body -> body.expression(name))
                .map(given -> CommandText.of(given, module).text().equals(value))
                .orElse(true);
    return defaultsTo.test("type", "ssh") && defaultsTo.test("target_platform", "unix");
  }

  private Optional<ShellSource> script(String path) {
    if (path.endsWith(".ps1") || path.indexOf(CommandText.HOLE) >= 0) {
      return Optional.empty();
    }
    try {
      Path file = folder.resolve(path);
      if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_SCRIPT) {
        return Optional.empty();
      }
      String text = Files.readString(file).replace("\r\n", "\n");
      return ShellSource.read(
          CommandText.of(new SourceFile(Path.of(path).normalize().toString(), text)));
    } catch (IOException | InvalidPathException e) {
      // An earlier step may yet write the file. If none does, its own step says so.
      return Optional.empty();
    }
  }
}
