package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Body;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one table of what Terraform accepts and Sutler refuses. */
public final class UnsupportedFeatures {
  /** By the type of the enclosing block, which is "" at the top of a file. */
  private static final Map<String, Set<String>> NAMES =
      Map.of("", Set.of("action"), "lifecycle", Set.of("action_trigger"));

  private UnsupportedFeatures() {}

  /** The refusal of a feature, which is named in the plural: "References to modules". */
  public static Diagnostic feature(String name, @Nullable SourceRange range) {
    return Diagnostic.error(
        "unsupported",
        name + " are not supported",
        "Terraform accepts this, but this version of Sutler cannot carry it out. Rewrite the configuration without it.",
        range);
  }

  /** Refuses what the table lists for a kind of block, and returns the rest of its body. */
  public static Body refuseIn(String blockType, Body body, Diagnostics diagnostics) {
    Set<String> names = NAMES.getOrDefault(blockType, Set.of());
    body.attributes().stream()
        .filter(attribute -> names.contains(attribute.name()))
        .forEach(
            attribute ->
                diagnostics.add(
                    feature("\"" + attribute.name() + "\" arguments", attribute.nameRange())));
    body.blocks().stream()
        .filter(block -> names.contains(block.type()))
        .forEach(
            block -> diagnostics.add(feature("\"" + block.type() + "\" blocks", block.header())));
    return body.without(names);
  }
}
