package dev.sutler.language.config;

import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Parser;

/**
 * A block's text and place, to be stored and parsed again when its file is gone. Jackson reads and
 * writes it.
 */
public record BlockSource(String file, int line, String text) {
  public static BlockSource of(Block block) {
    SourceRange range = block.range();
    return new BlockSource(
        range.file().name(), range.line(), " ".repeat(range.column() - 1) + range.text());
  }

  /** The block, whose ranges name the original file, lines and columns. */
  public Block parse() {
    return Parser.parseFile(new SourceFile(file, text, line)).blocks().get(0);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
