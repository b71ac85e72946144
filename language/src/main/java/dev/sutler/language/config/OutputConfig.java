package dev.sutler.language.config;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import java.util.List;

/** An {@code output} block. */
public record OutputConfig(
    String name,
    String description,
    Expression value,
    boolean sensitive,
    List<Expression> dependsOn,
    SourceRange range) {
  public OutputConfig {
    dependsOn = List.copyOf(dependsOn);
  }

  static OutputConfig read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    OutputConfig output =
        new OutputConfig(
            block.labels().get(0),
            reader.text("description"),
            reader.required("value"),
            reader.flag("sensitive", false),
            DependsOn.read(reader, diagnostics),
            block.header());
    reader.refuseRest();
    return output;
  }
}
