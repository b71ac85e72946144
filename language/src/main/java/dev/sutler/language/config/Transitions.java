package dev.sutler.language.config;

import dev.sutler.language.block.ImportBlock;
import dev.sutler.language.block.MovedBlock;
import dev.sutler.language.block.RemovedBlock;
import java.util.List;

/**
 * The blocks that say how objects enter the state, move in it and leave it, as written.
 *
 * @param ignoredImports those in called modules, where Terraform pays them no heed
 */
public record Transitions(
    List<MovedBlock> moves,
    List<RemovedBlock> removals,
    List<ImportBlock> imports,
    List<ImportBlock> ignoredImports) {

  public Transitions {
    moves = List.copyOf(moves);
    removals = List.copyOf(removals);
    imports = List.copyOf(imports);
    ignoredImports = List.copyOf(ignoredImports);
  }

  /** Those of all modules. */
  public static Transitions of(Configuration configuration) {
    List<Transitions> all =
        configuration.modules().stream().map(ModuleConfig::transitions).toList();
    return new Transitions(
        all.stream().flatMap(module -> module.moves.stream()).toList(),
        all.stream().flatMap(module -> module.removals.stream()).toList(),
        configuration.root().transitions().imports(),
        all.stream().flatMap(module -> module.ignoredImports.stream()).toList());
  }
}
