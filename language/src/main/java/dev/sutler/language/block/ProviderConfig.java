package dev.sutler.language.block;

import dev.sutler.language.body.BodyReader;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Identifiers;
import java.util.List;

/**
 * A {@code provider} block.
 *
 * @param name with the block's header as its place
 * @param versions the constraint of the old "version" argument, or ""
 * @param body what is left for the provider's schema
 */
public record ProviderConfig(ProviderName name, String versions, Body body) {
  private static final List<String> RESERVED = List.of("count", "for_each", "depends_on", "source");

  public static ProviderConfig read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    String alias = reader.text("alias");
    if (!alias.isEmpty() && !Identifiers.isValid(alias)) {
      diagnostics.error(
          "invalid-name",
          "Name not allowed",
          "An alias starts with a letter or an underscore, and goes on with letters, digits, underscores and dashes.",
          reader.required("alias").range());
    }
    for (String word : RESERVED) {
      reader
          .optional(word)
          .ifPresent(
              given ->
                  diagnostics.error(
                      "unknown-argument",
                      "Unknown argument",
                      "A provider block cannot have \"%s\". Remove it.".formatted(word),
                      given.range()));
    }
    return new ProviderConfig(
        new ProviderName(block.labels().get(0), alias, block.header()),
        reader.text("version"),
        reader.restUnescaped());
  }

  /** Whether it sets nothing. In a called module, such a block only says that one may be passed. */
  public boolean isEmpty() {
    return body.attributes().isEmpty() && body.blocks().isEmpty();
  }
}
