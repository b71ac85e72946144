package dev.sutler.language.block;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Condition;
import dev.sutler.language.body.DependsOn;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.eval.TypeExpressions;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Optional;

/**
 * An {@code output} block.
 *
 * @param deprecation what to tell those who refer to it
 */
public record OutputConfig(
    String name,
    String description,
    Expression value,
    TypeConstraint type,
    boolean sensitive,
    boolean ephemeral,
    Optional<String> deprecation,
    List<Condition> preconditions,
    List<Expression> dependsOn,
    SourceRange range) {
  public OutputConfig {
    preconditions = List.copyOf(preconditions);
    dependsOn = List.copyOf(dependsOn);
  }

  /** The value with the marks that this output gives it. */
  public Value marked(Value result) {
    return VariableConfig.marked(result, sensitive, ephemeral);
  }

  public static OutputConfig read(ModulePath module, Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    OutputConfig output =
        new OutputConfig(
            block.labels().get(0),
            reader.text("description"),
            reader.required("value"),
            reader
                .read("type", TypeExpressions::readWhole)
                .orElseGet(() -> TypeConstraint.of(Type.DYNAMIC)),
            reader.flag("sensitive", false),
            reader.flag("ephemeral", false),
            reader.constant("deprecated", Type.STRING).map(Value::asString),
            Condition.readAll(reader, "precondition", diagnostics),
            DependsOn.read(reader),
            block.header());
    reader.refuseRest();
    if (module.isRoot() && (output.ephemeral || output.deprecation.isPresent())) {
      diagnostics.error(
          "invalid-output",
          "Setting not allowed in the root module",
          "Only an output of a module that another calls can be %s. Remove the setting."
              .formatted(output.ephemeral ? "ephemeral" : "deprecated"),
          block.header());
    }
    return output;
  }
}
