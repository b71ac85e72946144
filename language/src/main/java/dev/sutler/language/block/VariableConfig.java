package dev.sutler.language.block;

import dev.sutler.language.body.BlockMerger;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Condition;
import dev.sutler.language.body.Constants;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.eval.TypeExpressions;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code variable} block.
 *
 * @param parsesText whether text given for it is an HCL expression rather than a plain string
 * @param defaultValue already converted, and marked if the variable is sensitive or ephemeral
 * @param constant whether it may go into a module's source or version
 */
public record VariableConfig(
    String name,
    String description,
    TypeConstraint type,
    boolean parsesText,
    Optional<Value> defaultValue,
    boolean nullable,
    boolean sensitive,
    boolean ephemeral,
    boolean constant,
    Optional<String> deprecation,
    List<Condition> validations,
    SourceRange range) {
  private static final Set<String> RESERVED =
      Set.of(
          "source",
          "version",
          "providers",
          "count",
          "for_each",
          "lifecycle",
          "depends_on",
          "locals",
          "provider",
          "_");

  public VariableConfig {
    validations = List.copyOf(validations);
  }

  /** Whether its value must never be shown. */
  public boolean isSecret() {
    return sensitive || ephemeral;
  }

  /** What stands for any value that it may be given. */
  public Value unknown() {
    return marked(Value.unknown(Types.withoutOptional(type.type())));
  }

  /** The value with the marks that this variable gives it. */
  public Value marked(Value value) {
    return marked(value, sensitive, ephemeral);
  }

  static Value marked(Value value, boolean sensitive, boolean ephemeral) {
    Value shown = sensitive ? value.withMark(Mark.SENSITIVE) : value;
    return ephemeral ? shown.withMark(Mark.EPHEMERAL) : shown;
  }

  /** The warning for giving it a value at some place, if it is deprecated. */
  public Optional<Diagnostic> warningIfSet(SourceRange place) {
    return deprecation.map(
        advice ->
            Diagnostic.warning(
                    "deprecated", "Variable \"" + name + "\" is deprecated", advice, place)
                .withoutSourceLine());
  }

  public static VariableConfig read(Block block, Diagnostics diagnostics) {
    String name = block.labels().get(0);
    if (RESERVED.contains(name)) {
      diagnostics.error(
          "invalid-name",
          "Name not allowed",
          "\"%s\" has a meaning of its own in module blocks. Rename the variable.".formatted(name),
          block.header());
    }
    BodyReader reader = BodyReader.of(block, diagnostics);
    Optional<TypeConstraint> declared = reader.read("type", TypeExpressions::readWhole);
    TypeConstraint type = declared.orElseGet(() -> TypeConstraint.of(Type.DYNAMIC));
    boolean sensitive = reader.flag("sensitive", false);
    boolean ephemeral = reader.flag("ephemeral", false);
    boolean constant = reader.flag("const", false);
    if (constant && (sensitive || ephemeral)) {
      diagnostics.error(
          "invalid-variable",
          "Constant that is a secret",
          "A const variable can be neither sensitive nor ephemeral. Remove one of the settings.",
          block.header());
    }
    boolean nullable = reader.flag("nullable", true);
    List<Expression> earlierTypes =
        reader.optional(BlockMerger.EARLIER_TYPES).map(Expression::children).orElse(List.of());
    Optional<Value> defaultValue =
        reader.read(
            "default",
            expression -> {
              Value written = Constants.evaluate(expression);
              if (written.isNull() && !nullable) {
                throw DiagnosticsException.error(
                    "invalid-value",
                    "Unsuitable value",
                    "Variable \"%s\" is not nullable, so its default cannot be null."
                        .formatted(name),
                    expression.range());
              }
              Value value = marked(written, sensitive, ephemeral);
              String what = "The default of variable \"" + name + "\"";
              for (Expression earlier : earlierTypes) {
                value = TypeExpressions.readWhole(earlier).convert(value, what, expression.range());
              }
              return type.convert(value, what, expression.range());
            });
    List<Condition> validations = Condition.readAll(reader, "validation", diagnostics);
    Optional<String> deprecation = reader.constant("deprecated", Type.STRING).map(Value::asString);
    String description = reader.text("description");
    reader.refuseRest();
    boolean parsesText = declared.isPresent() && !(type.type() instanceof Type.Primitive);
    return new VariableConfig(
        name,
        description,
        type,
        parsesText,
        defaultValue,
        nullable,
        sensitive,
        ephemeral,
        constant,
        deprecation,
        validations,
        block.header());
  }
}
