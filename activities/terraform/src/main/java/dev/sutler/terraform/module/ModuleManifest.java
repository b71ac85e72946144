package dev.sutler.terraform.module;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.language.version.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of {@code modules.json}, in Terraform's format. */
@JsonIgnoreProperties(ignoreUnknown = true)
record ModuleManifest(@JsonProperty("Modules") List<Entry> entries) {
  static final String FILE = "modules.json";

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * One module call.
   *
   * @param version only of a registry's module
   * @param folder relative to the root module's
   * @param commit Sutler's addition, which Terraform passes over
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Entry(
      @JsonProperty("Key") String key,
      @JsonProperty("Source") String source,
      @JsonProperty("Version") @Nullable String version,
      @JsonProperty("Dir") String folder,
      @JsonProperty("Commit") @Nullable String commit) {

    Entry {
      requireNonNull(key);
      requireNonNull(source);
      requireNonNull(folder);
    }

    Optional<Version> parsedVersion() {
      return Optional.ofNullable(version).flatMap(Version::parse);
    }

    @Override
    public String toString() {
      return "module " + key;
    }
  }

  ModuleManifest {
    entries = entries.stream().sorted(Comparator.comparing(Entry::key)).toList();
  }

  /** A manifest that is missing or damaged is empty, which only means fetching again. */
  static ModuleManifest in(Path folder) {
    try {
      return parse(Files.readString(folder.resolve(FILE)));
    } catch (IOException e) {
      return new ModuleManifest(List.of());
    }
  }

  static ModuleManifest parse(String text) throws IOException {
    return requireNonNullElse(
        JSON.readValue(text, ModuleManifest.class), new ModuleManifest(List.of()));
  }

  String text() throws IOException {
    return JSON.writeValueAsString(this);
  }

  Optional<Entry> find(String key) {
    return entries.stream().filter(entry -> entry.key().equals(key)).findFirst();
  }

  ModuleManifest without(String key) {
    return new ModuleManifest(entries.stream().filter(entry -> !entry.key().equals(key)).toList());
  }

  ModuleManifest with(Entry entry) {
    return new ModuleManifest(
        Stream.concat(without(entry.key()).entries.stream(), Stream.of(entry)).toList());
  }
}
