package dev.sutler.language.block;

import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Constants;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.schema.BlockSchema;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.value.Value;

/**
 * A {@code provider_meta} block: what a module tells a provider about itself.
 *
 * @param name with the block's header as its place
 * @param body constant arguments, for the provider's schema to judge
 */
public record ProviderMeta(ProviderName name, Body body) {
  public static ProviderMeta read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    for (Attribute argument : block.body().attributes()) {
      diagnostics.collect(() -> Constants.evaluate(reader.required(argument.name())));
    }
    reader.refuseRest();
    return new ProviderMeta(
        new ProviderName(block.labels().get(0), "", block.header()), block.body());
  }

  /** Throws {@code DiagnosticsException} if the arguments do not fit the schema. */
  public Value decode(BlockSchema schema) {
    return schema.decode(body, (expression, iterators) -> Constants.evaluate(expression));
  }
}
