package dev.sutler.language.config;

import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.files.ConfigurationFiles;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells the values given for ephemeral variables from the rest, so that only the rest is kept. */
public final class EphemeralInputs {
  private final Configuration configuration;
  private final Set<String> names;

  public EphemeralInputs(Configuration configuration) {
    this.configuration = configuration;
    this.names =
        configuration.root().variables().values().stream()
            .filter(VariableConfig::ephemeral)
            .map(VariableConfig::name)
            .collect(Collectors.toSet());
  }

  /** The inputs with no value for an ephemeral variable left in them. */
  public List<VariableInput> removedFrom(List<VariableInput> inputs) {
    return inputs.stream()
        .flatMap(input -> keep(input, name -> !names.contains(name)).stream())
        .toList();
  }

  /** The inputs with only the values for ephemeral variables left in them. */
  public List<VariableInput> takenFrom(List<VariableInput> inputs) {
    return inputs.stream().flatMap(input -> keep(input, names::contains).stream()).toList();
  }

  /** The configuration's text, with the ephemeral values cut out of its variable files. */
  public ConfigurationSnapshot snapshot() {
    ConfigurationSnapshot whole = configuration.snapshot();
    Map<String, String> files = new HashMap<>(whole.files());
    for (VariableInput input : removedFrom(GivenValues.automaticFiles(whole).toList())) {
      files.put(input.name(), ((VariableInput.File) input).text());
    }
    return whole.withFiles(files);
  }

  /** The variable files in a folder that are read without being named, weakest first. */
  public static List<VariableInput> automaticFiles(Path folder) {
    return GivenValues.automaticFiles(ConfigurationFiles.inFolder(folder)).toList();
  }

  private static Optional<VariableInput> keep(VariableInput input, Predicate<String> wanted) {
    if (!(input instanceof VariableInput.File file)) {
      return Optional.of(input).filter(single -> wanted.test(single.name()));
    }
    SourceFile source = new SourceFile(file.name(), file.text());
    return Optional.of(
        new VariableInput.File(
            file.name(),
            file.name().endsWith(".json") ? keepJson(source, wanted) : keepNative(source, wanted)));
  }

  private static String keepJson(SourceFile source, Predicate<String> wanted) {
    Map<String, Value> values = new HashMap<>(JsonText.read(source.text()).attributes());
    values.keySet().removeIf(wanted.negate());
    return JsonText.write(Value.object(values));
  }

  /** Comments go too, as they may repeat a value. */
  private static String keepNative(SourceFile source, Predicate<String> wanted) {
    return Parser.parseFile(source).attributes().stream()
        .filter(attribute -> wanted.test(attribute.name()))
        .map(attribute -> attribute.name() + " = " + attribute.expression().range().text() + "\n")
        .collect(Collectors.joining());
  }
}
