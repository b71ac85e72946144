package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Block;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The blocks that say how objects enter the state, move in it and leave it, as written. */
public record Transitions(
    List<MovedBlock> moves, List<RemovedBlock> removals, List<ImportBlock> imports) {
  static final Transitions NONE = new Transitions(List.of(), List.of(), List.of());

  public Transitions {
    moves = List.copyOf(moves);
    removals = List.copyOf(removals);
    imports = List.copyOf(imports);
  }

  /** Those of all modules. */
  public static Transitions of(Configuration configuration) {
    List<Transitions> all =
        configuration.modules().stream().map(ModuleConfig::transitions).toList();
    return new Transitions(
        all.stream().flatMap(module -> module.moves.stream()).toList(),
        all.stream().flatMap(module -> module.removals.stream()).toList(),
        all.stream().flatMap(module -> module.imports.stream()).toList());
  }

  /** These, and those of one more file. */
  Transitions plus(ModulePath module, BodyReader file, Diagnostics diagnostics) {
    return new Transitions(
        plus(moves, file.blocks("moved"), block -> MovedBlock.read(module, block, diagnostics)),
        plus(
            removals,
            file.blocks("removed"),
            block -> RemovedBlock.read(module, block, diagnostics)),
        plus(
            imports, file.blocks("import"), block -> ImportBlock.read(module, block, diagnostics)));
  }

  private static <T> List<T> plus(
      List<T> earlier, List<Block> blocks, Function<Block, Optional<T>> read) {
    return Stream.concat(earlier.stream(), blocks.stream().map(read).flatMap(Optional::stream))
        .toList();
  }
}
