package dev.sutler.language.syntax;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import java.util.Optional;
import java.util.function.BiFunction;

/** Parses the native syntax of HCL, in time proportional to the text. Thread-safe. */
public final class Parser {
  private Parser() {}

  /**
   * Parses a file of attributes and blocks.
   *
   * @throws DiagnosticsException with all of the file's mistakes
   */
  public static Body parseFile(SourceFile file) {
    return parse(
        file,
        (cursor, diagnostics) ->
            new BodyParser(new Tokens(new Lexer(cursor), true), diagnostics)
                .body(file.range(0, 0)));
  }

  /**
   * Parses text that is one expression, which may span lines. The text of any expression's range is
   * one.
   *
   * @throws DiagnosticsException if it is not
   */
  public static Expression parseExpression(SourceFile file) {
    return parse(
        file,
        (cursor, diagnostics) -> {
          Tokens tokens = new Tokens(new Lexer(cursor), false);
          Expression expression = new ExpressionParser(tokens).whole();
          tokens.expect(Token.Kind.END_OF_FILE, "nothing more after the expression");
          return expression;
        });
  }

  /**
   * Parses a template file: text with interpolations and directives, and no backslash escapes.
   *
   * @throws DiagnosticsException if it is malformed
   */
  public static Expression parseTemplate(SourceFile file) {
    return parse(
        file,
        (cursor, diagnostics) -> {
          Tokens tokens = new Tokens(Lexer.ofTemplateFile(cursor), false);
          return ExpressionParser.requireWalkable(
              new TemplateParser(tokens, new ExpressionParser(tokens))
                  .template(file.range(0, 0), false));
        });
  }

  private static <T> T parse(SourceFile file, BiFunction<Cursor, Diagnostics, T> rule) {
    SourceText.requireSize(file.name(), file.text().length());
    Diagnostics diagnostics = new Diagnostics();
    Optional<T> result =
        diagnostics.attempt(() -> rule.apply(new Cursor(file, diagnostics), diagnostics));
    diagnostics.throwIfErrors();
    return result.orElseThrow();
  }
}
