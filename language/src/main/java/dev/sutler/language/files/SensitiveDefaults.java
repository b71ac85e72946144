package dev.sutler.language.files;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the lines of a sensitive variable's block out of diagnostics, since its default is among
 * them. It goes by the text, because the mistake may be what keeps the block from being parsed.
 */
public final class SensitiveDefaults {
  private static final Pattern TOP_LEVEL_BLOCK =
      Pattern.compile(
          "^[ \\t]*+(variable|locals|output|resource|data|module|provider|terraform)\\b"
              + "[ \\t]*+[\"{\\w]",
          Pattern.MULTILINE);
  private static final Pattern SENSITIVE =
      Pattern.compile("(?:sensitive|ephemeral)\"?\\s*+[=:]\\s*+\"?true");

  private SensitiveDefaults() {}

  public static List<Diagnostic> conceal(List<Diagnostic> diagnostics) {
    Map<SourceFile, BitSet> secretsByFile = new HashMap<>();
    return diagnostics.stream()
        .map(
            diagnostic -> {
              SourceRange range = diagnostic.range();
              boolean secret =
                  range != null
                      && secretsByFile
                          .computeIfAbsent(range.file(), SensitiveDefaults::secretOffsets)
                          .get(range.start());
              return secret ? diagnostic.withoutSourceLine() : diagnostic;
            })
        .toList();
  }

  private static BitSet secretOffsets(SourceFile file) {
    String text = file.text();
    BitSet offsets = new BitSet();
    // The block that an override is laid over may be the one that says "sensitive".
    boolean overrides = file.name().contains("override.tf");
    if (file.isJson()) {
      // One line may hold any number of blocks.
      boolean secret =
          text.contains("\"variable\"") && (overrides || SENSITIVE.matcher(text).find());
      offsets.set(0, text.length() + 1, secret);
      return offsets;
    }
    Matcher block = TOP_LEVEL_BLOCK.matcher(text);
    boolean more = block.find();
    while (more) {
      int start = block.start();
      boolean variable = block.group(1).equals("variable");
      more = block.find();
      int end = more ? block.start() : text.length();
      if (variable && (overrides || SENSITIVE.matcher(text).region(start, end).find())) {
        offsets.set(start, more ? end : end + 1);
      }
    }
    return offsets;
  }
}
