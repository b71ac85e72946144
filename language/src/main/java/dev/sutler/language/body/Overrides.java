package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what each block of an override file is about, and lays it over that. */
public final class Overrides {
  private static final Set<String> MERGED =
      Set.of("resource", "data", "ephemeral", "action", "module", "variable", "output", "provider");
  private static final Set<String> FIXED = Set.of("moved", "removed", "import", "check");
  private static final Set<String> STORAGE = Set.of("backend", "cloud", "state_store");
  private static final String PROVIDERS = "required_providers";

  private record Key(String type, List<String> labels, String alias) {
    static Key of(Block block) {
      String alias =
          block.type().equals("provider")
              ? block.body().expression("alias").map(Constants::word).orElse("")
              : "";
      return new Key(block.type(), block.labels(), alias);
    }
  }

  private final Diagnostics diagnostics;
  private final List<Block> blocks = new ArrayList<>();
  private final Map<Key, Integer> positions = new HashMap<>();
  private final Set<String> localNames = new LinkedHashSet<>();
  private final Map<String, Attribute> newLocals = new HashMap<>();

  private Overrides(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** One body for all the files. There is at least one override file. */
  public static Body apply(List<Body> primary, List<Body> overrides, Diagnostics diagnostics) {
    Overrides merged = new Overrides(diagnostics);
    primary.forEach(file -> file.blocks().forEach(merged::add));
    for (Body file : overrides) {
      file.blocksOfType("terraform").forEach(settings -> merged.dropSettings(settings.body()));
      file.blocks().forEach(merged::override);
    }
    return new Body(
        Stream.concat(primary.stream(), overrides.stream())
            .flatMap(file -> file.attributes().stream())
            .toList(),
        merged.blocks.stream().map(merged::withNewLocals).toList(),
        overrides.get(0).range());
  }

  private void add(Block block) {
    positions.putIfAbsent(Key.of(block), blocks.size());
    blocks.add(block);
    if (block.type().equals("locals")) {
      block.body().attributes().forEach(local -> localNames.add(local.name()));
    }
  }

  private void override(Block block) {
    Key key = Key.of(block);
    Integer position = positions.get(key);
    if (FIXED.contains(block.type())) {
      diagnostics.add(BlockMerger.notOverridable(block.type(), block.header()));
    } else if (block.type().equals("locals")) {
      block.body().attributes().forEach(this::overrideLocal);
      add(block.with(new Body(List.of(), block.body().blocks(), block.body().range())));
    } else if (block.type().equals("terraform")) {
      // Terraform takes provider_meta from ordinary files alone.
      add(block.with(block.body().without(Set.of("provider_meta"))));
    } else if (!MERGED.contains(block.type())) {
      add(block);
    } else if (position != null) {
      blocks.set(position, BlockMerger.merge(blocks.get(position), block, diagnostics));
    } else if (block.type().equals("provider") && key.alias().isEmpty()) {
      // A provider's default configuration exists even where nobody has written it.
      add(block);
    } else {
      String name = String.join(".", block.labels());
      List<String> others =
          blocks.stream()
              .limit(Suggestions.MAX_CANDIDATES)
              .filter(other -> other.type().equals(block.type()))
              .map(other -> String.join(".", other.labels()))
              .toList();
      nothingToOverride(
          block.type(),
          key.alias().isEmpty() ? name : name + "." + key.alias(),
          others,
          block.header());
    }
  }

  private void overrideLocal(Attribute local) {
    if (localNames.contains(local.name())) {
      newLocals.put(local.name(), local);
    } else {
      nothingToOverride("local value", local.name(), localNames, local.nameRange());
    }
  }

  private Block withNewLocals(Block block) {
    if (!block.type().equals("locals")) {
      return block;
    }
    Body body = block.body();
    List<Attribute> locals =
        body.attributes().stream()
            .map(local -> newLocals.getOrDefault(local.name(), local))
            .toList();
    return block.with(new Body(locals, body.blocks(), body.range()));
  }

  /** Takes out of the terraform blocks so far whatever these settings replace. */
  private void dropSettings(Body settings) {
    Set<String> replaced = names(settings.attributes().stream());
    if (settings.blocks().stream().map(Block::type).anyMatch(STORAGE::contains)) {
      replaced.addAll(STORAGE);
    }
    Set<String> providers =
        names(
            settings.blocksOfType(PROVIDERS).stream()
                .flatMap(block -> block.body().attributes().stream()));
    blocks.replaceAll(
        block ->
            block.type().equals("terraform")
                ? block.with(withoutProviders(block.body().without(replaced), providers))
                : block);
  }

  private static Body withoutProviders(Body settings, Set<String> providers) {
    List<Block> rest =
        settings.blocks().stream()
            .map(
                block ->
                    block.type().equals(PROVIDERS)
                        ? block.with(block.body().without(providers))
                        : block)
            .toList();
    return new Body(settings.attributes(), rest, settings.range());
  }

  private static Set<String> names(Stream<Attribute> attributes) {
    return attributes.map(Attribute::name).collect(Collectors.toCollection(HashSet::new));
  }

  private void nothingToOverride(
      String kind, String name, Collection<String> declared, SourceRange range) {
    diagnostics.error(
        "nothing-to-override",
        "Nothing to override",
        "No %s \"%s\" is declared outside the override files. Declare it in an ordinary file.%s"
            .formatted(kind, name, Suggestions.didYouMean(name, declared)),
        range);
  }
}
