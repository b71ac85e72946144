package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import java.util.ArrayList;
import java.util.List;

/** Reads a template's text, interpolations and directives, after its opening. */
final class TemplateParser {
  private final Tokens tokens;
  private final ExpressionParser expressions;
  private final List<TemplatePiece> pieces = new ArrayList<>();

  TemplateParser(Tokens tokens, ExpressionParser expressions) {
    this.tokens = tokens;
    this.expressions = expressions;
  }

  Expression template(SourceRange start, boolean indented) {
    boolean stripNext = false;
    while (!tokens.peek().is(Token.Kind.TEMPLATE_END)) {
      if (tokens.peek().is(Token.Kind.LITERAL)) {
        Token text = tokens.next();
        pieces.add(
            new TemplatePiece.Text(
                stripNext ? TemplateWhitespace.stripLeading(text.text()) : text.text(),
                text.range()));
        stripNext = false;
      } else {
        sequence(tokens.expect(Token.Kind.SEQUENCE_START, "the end of the string"));
        stripNext =
            tokens
                .expect(
                    Token.Kind.SEQUENCE_END, "\"}\" (to keep ${ or %{ as text, write $${ or %%{)")
                .text()
                .startsWith("~");
      }
    }
    tokens.next();
    if (indented) {
      TemplateWhitespace.removeIndentation(pieces);
    }
    return new TemplateAssembler(pieces, tokens).assemble(tokens.since(start));
  }

  private void sequence(Token opening) {
    int last = pieces.size() - 1;
    if (opening.text().endsWith("~")
        && last >= 0
        && pieces.get(last) instanceof TemplatePiece.Text text) {
      pieces.set(
          last,
          new TemplatePiece.Text(TemplateWhitespace.stripTrailing(text.value()), text.range()));
    }
    SourceRange start = opening.range();
    pieces.add(
        opening.text().startsWith("$")
            ? new TemplatePiece.Interpolation(expressions.expression(), tokens.since(start))
            : directive(start));
  }

  private TemplatePiece directive(SourceRange start) {
    if (tokens.skip("if")) {
      return new TemplatePiece.If(expressions.expression(), tokens.since(start));
    }
    if (tokens.skip("for")) {
      return new TemplatePiece.For(ForClause.parse(tokens, expressions), tokens.since(start));
    }
    for (String keyword : List.of("else", "endif", "endfor")) {
      if (tokens.skip(keyword)) {
        return new TemplatePiece.Closer(keyword, tokens.since(start));
      }
    }
    throw tokens.unexpected("if, else, endif, for or endfor (to keep %{ as text, write %%{)");
  }
}
