package dev.sutler.language.config;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.block.CheckConfig;
import dev.sutler.language.block.ImportBlock;
import dev.sutler.language.block.ModuleProviders;
import dev.sutler.language.block.MovedBlock;
import dev.sutler.language.block.OutputConfig;
import dev.sutler.language.block.ProviderConfig;
import dev.sutler.language.block.ProviderMeta;
import dev.sutler.language.block.ProviderRequirements;
import dev.sutler.language.block.RemovedBlock;
import dev.sutler.language.block.ResourceConfig;
import dev.sutler.language.block.VariableConfig;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.LanguageVersion;
import dev.sutler.language.body.UnsupportedFeatures;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the declarations of a module's files. */
final class ModuleReader {
  private final ModulePath path;
  private final String directory;
  private final Diagnostics diagnostics;
  private final Map<String, SourceRange> declared = new HashMap<>();
  private final Map<String, VariableConfig> variables = new LinkedHashMap<>();
  private final Map<String, Attribute> locals = new LinkedHashMap<>();
  private final Map<String, OutputConfig> outputs = new LinkedHashMap<>();
  private final Map<BlockAddress, ResourceConfig> resources = new LinkedHashMap<>();
  private final Map<String, ModuleCall> calls = new LinkedHashMap<>();
  private final Map<String, CheckConfig> checks = new LinkedHashMap<>();
  private final List<MovedBlock> moves = new ArrayList<>();
  private final List<RemovedBlock> removals = new ArrayList<>();
  private final List<ImportBlock> imports = new ArrayList<>();
  private final List<ProviderConfig> providers = new ArrayList<>();
  private final List<ProviderMeta> metas = new ArrayList<>();
  private ProviderRequirements required = ProviderRequirements.NONE;
  private @Nullable Block backend;

  ModuleReader(ModulePath path, String directory, Diagnostics diagnostics) {
    this.path = path;
    this.directory = directory;
    this.diagnostics = diagnostics;
  }

  void add(Body file) {
    BodyReader reader =
        new BodyReader(
            UnsupportedFeatures.refuseIn("", file, diagnostics), file.range(), diagnostics);
    reader.blocks("terraform").forEach(this::addSettings);
    for (Block block : reader.blocks("variable", "NAME")) {
      variables.put(declare(block), VariableConfig.read(block, diagnostics));
    }
    reader.blocks("locals").forEach(this::addLocals);
    for (Block block : reader.blocks("provider", "NAME")) {
      ProviderConfig provider = ProviderConfig.read(block, diagnostics);
      requireFirst("provider configuration " + provider.name(), block.header());
      providers.add(provider);
    }
    for (String kind : List.of("resource", "data", "ephemeral")) {
      reader.blocks(kind, "TYPE", "NAME").forEach(this::addResource);
    }
    for (Block block : reader.blocks("module", "NAME")) {
      calls.put(declare(block), ModuleCall.read(path, block, diagnostics));
    }
    for (Block block : reader.blocks("output", "NAME")) {
      outputs.put(declare(block), OutputConfig.read(path, block, diagnostics));
    }
    for (Block block : reader.blocks("check", "NAME")) {
      checks.put(declare(block), CheckConfig.read(block, this::addResource, diagnostics));
    }
    for (Block block : reader.blocks("moved")) {
      MovedBlock.read(path, block, diagnostics).ifPresent(moves::add);
    }
    for (Block block : reader.blocks("removed")) {
      RemovedBlock.read(path, block, diagnostics).ifPresent(removals::add);
    }
    for (Block block : reader.blocks("import")) {
      ImportBlock.read(block, diagnostics).ifPresent(imports::add);
    }
    reader.refuseRest();
  }

  ModuleConfig module() {
    return new ModuleConfig(
        path,
        directory,
        new ModuleProviders(required, providers, metas),
        variables,
        locals,
        outputs,
        resources,
        calls,
        checks,
        path.isRoot()
            ? new Transitions(moves, removals, imports, List.of())
            : new Transitions(moves, removals, List.of(), imports),
        Optional.ofNullable(backend));
  }

  private ResourceConfig addResource(Block block) {
    declare(block);
    ResourceConfig resource = ResourceConfig.read(path, block, diagnostics);
    resources.put(resource.address(), resource);
    return resource;
  }

  private void addLocals(Block block) {
    new BodyReader(
            new Body(List.of(), block.body().blocks(), block.range()), block.header(), diagnostics)
        .refuseRest();
    for (Attribute local : block.body().attributes()) {
      requireFirst("local value \"" + local.name() + "\"", local.nameRange());
      locals.put(local.name(), local);
    }
  }

  private void addSettings(Block block) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    reader
        .optional("required_version")
        .ifPresent(constraint -> diagnostics.collect(() -> LanguageVersion.require(constraint)));
    reader
        .optional("language")
        .ifPresent(edition -> diagnostics.collect(() -> LanguageVersion.requireEdition(edition)));
    Stream.concat(
            reader.optional("experiments").map(Expression::range).stream(),
            reader.blocks("state_store", "TYPE").stream().map(Block::header))
        .forEach(
            range ->
                diagnostics.error(
                    "experimental",
                    "Experimental feature",
                    "Only Terraform's alpha builds accept this: its releases refuse it, as Sutler does. Remove it.",
                    range));
    for (Block meta : reader.blocks("provider_meta", "PROVIDER")) {
      requireFirst("provider_meta \"" + meta.labels().get(0) + "\"", meta.header());
      metas.add(ProviderMeta.read(meta, diagnostics));
    }
    for (Block list : reader.blocks("required_providers")) {
      // An override file leaves the entries that it does not replace in a block of their own.
      Map<String, ProviderRequirements.Entry> entries = new LinkedHashMap<>(required.entries());
      list.body()
          .attributes()
          .forEach(
              entry ->
                  requireFirst("required provider \"" + entry.name() + "\"", entry.nameRange()));
      entries.putAll(ProviderRequirements.read(list, diagnostics).entries());
      required = new ProviderRequirements(entries);
    }
    for (Block storage :
        Stream.concat(reader.blocks("backend", "TYPE").stream(), reader.blocks("cloud").stream())
            .toList()) {
      requireFirst("backend", storage.header());
      backend = storage;
    }
    reader.refuseRest();
  }

  private String declare(Block block) {
    if (!block.labels().stream().allMatch(Identifiers::isValid)) {
      diagnostics.error(
          "invalid-name",
          "Name not allowed",
          "A name starts with a letter or an underscore, and goes on with letters, digits, underscores and dashes.",
          block.header());
    }
    String name = String.join(".", block.labels());
    requireFirst(block.type() + " \"" + name + "\"", block.header());
    return name;
  }

  private void requireFirst(String what, SourceRange range) {
    SourceRange earlier = declared.putIfAbsent(what, range);
    if (earlier != null) {
      diagnostics.error(
          "duplicate-declaration",
          "Declared twice",
          "The %s is already declared at %s. Rename or remove one of them."
              .formatted(what, earlier),
          range);
    }
  }
}
