package dev.sutler.language.config;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.eval.TypeConstraint;
import dev.sutler.language.eval.TypeExpressions;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A {@code variable} block.
 *
 * @param parsesText whether text given for it is an HCL expression rather than a plain string
 * @param defaultValue already converted, and marked if the variable is sensitive
 */
public record VariableConfig(
    String name,
    String description,
    TypeConstraint type,
    boolean parsesText,
    Optional<Value> defaultValue,
    boolean nullable,
    boolean sensitive,
    List<Validation> validations,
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

  /** A rule that the value must meet. */
  public record Validation(Expression condition, Expression errorMessage) {}

  public VariableConfig {
    validations = List.copyOf(validations);
  }

  /** The value with the marks that this variable gives it. */
  Value marked(Value value) {
    return sensitive ? value.withMark(Mark.SENSITIVE) : value;
  }

  static VariableConfig read(Block block, Diagnostics diagnostics) {
    String name = block.labels().get(0);
    if (RESERVED.contains(name)) {
      diagnostics.error(
          "invalid-name",
          "Name not allowed",
          "\"%s\" has a meaning of its own in module blocks. Rename the variable.".formatted(name),
          block.header());
    }
    BodyReader reader = BodyReader.of(block, diagnostics);
    Optional<TypeConstraint> declared =
        reader
            .optional("type")
            .flatMap(
                expression -> diagnostics.attempt(() -> TypeExpressions.readWhole(expression)));
    TypeConstraint type = declared.orElseGet(() -> TypeConstraint.of(Type.DYNAMIC));
    boolean sensitive = reader.flag("sensitive", false);
    boolean nullable = reader.flag("nullable", true);
    Optional<Value> defaultValue =
        reader
            .optional("default")
            .flatMap(
                expression ->
                    diagnostics.attempt(
                        () -> {
                          Value written = Constants.evaluate(expression);
                          if (written.isNull() && !nullable) {
                            throw DiagnosticsException.error(
                                "invalid-value",
                                "Unsuitable value",
                                "Variable \"%s\" is not nullable, so its default cannot be null."
                                    .formatted(name),
                                expression.range());
                          }
                          return type.convert(
                              sensitive ? written.withMark(Mark.SENSITIVE) : written,
                              "The default of variable \"" + name + "\"",
                              expression.range());
                        }));
    List<Validation> validations =
        reader.blocks("validation").stream()
            .map(validation -> readValidation(validation, diagnostics))
            .toList();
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
        validations,
        block.header());
  }

  private static Validation readValidation(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    Validation validation =
        new Validation(reader.required("condition"), reader.required("error_message"));
    reader.refuseRest();
    return validation;
  }
}
