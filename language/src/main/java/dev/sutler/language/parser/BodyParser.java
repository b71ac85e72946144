package dev.sutler.language.parser;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses attributes and blocks. After a mistake it goes on with the next one of them. */
final class BodyParser {
  /** Past this, the file is unlikely to be HCL at all. */
  static final int MAX_ERRORS = 1000;

  private final Tokens tokens;
  private final Diagnostics diagnostics;
  private final ExpressionParser expressions;
  private boolean gaveUp;

  BodyParser(Tokens tokens, Diagnostics diagnostics) {
    this.tokens = tokens;
    this.diagnostics = diagnostics;
    this.expressions = new ExpressionParser(tokens);
  }

  /** Parses items up to the end of the file or, in a block, up to its closing brace. */
  Body body(SourceRange start) {
    int depth = tokens.depth();
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>();
    tokens.skipNewlines();
    while (!gaveUp && !atEndOfFile() && !(depth > 0 && tokens.peek().is("}"))) {
      try {
        item(attributes, blocks);
      } catch (DiagnosticsException e) {
        diagnostics.addAll(e.diagnostics());
        tokens.recoverTo(depth);
        gaveUp = atEndOfFile() || diagnostics.errorCount() >= MAX_ERRORS;
      }
      tokens.skipNewlines();
    }
    return new Body(List.copyOf(attributes.values()), blocks, tokens.since(start));
  }

  private void item(Map<String, Attribute> attributes, List<Block> blocks) {
    Token name =
        tokens.expect(Token.Kind.NAME, "the name of an argument or a block, without quotes");
    if (tokens.skip("=")) {
      Attribute earlier = attributes.putIfAbsent(name.text(), attribute(name));
      if (earlier != null) {
        diagnostics.add(setTwice(earlier, name.range()));
      }
    } else {
      blocks.add(tokens.nested(() -> block(name)));
    }
    if (!gaveUp && !atEndOfFile()) {
      tokens.expect(Token.Kind.NEWLINE, "a line break after \"" + name.text() + "\" ends");
    }
  }

  static Diagnostic setTwice(Attribute earlier, SourceRange again) {
    return Diagnostic.error(
        "duplicate-argument",
        "Argument set twice",
        "\"%s\" is already set at %s. Remove one of them."
            .formatted(earlier.name(), earlier.nameRange()),
        again);
  }

  private Attribute attribute(Token name) {
    return new Attribute(name.text(), expressions.whole(), name.range());
  }

  private Block block(Token type) {
    List<String> labels = new ArrayList<>();
    while (!tokens.peek().is("{")) {
      labels.add(
          label(
              labels.isEmpty()
                  ? "\"=\" and a value, or a block's \"{\""
                  : "\"{\" to open the block"));
    }
    SourceRange header = tokens.since(type.range());
    SourceRange brace = tokens.next().range();
    Body body =
        tokens.peek().is(Token.Kind.NEWLINE) || tokens.peek().is("}")
            ? body(brace)
            : oneLineBody(brace);
    if (!gaveUp) {
      tokens.expect("}", "\"}\", as a block on one line holds only one argument");
    }
    return new Block(type.text(), labels, body, header, tokens.since(header));
  }

  private Body oneLineBody(SourceRange brace) {
    Token name = tokens.expect(Token.Kind.NAME, "an argument or a line break");
    tokens.expect("=", "\"=\", as a block on one line cannot hold another block");
    return new Body(List.of(attribute(name)), List.of(), tokens.since(brace));
  }

  private String label(String expectation) {
    if (tokens.peek().is(Token.Kind.NAME)) {
      return tokens.next().text();
    }
    if (!tokens.peek().text().equals("\"")) {
      throw tokens.unexpected(expectation);
    }
    tokens.next();
    String label = tokens.peek().is(Token.Kind.LITERAL) ? tokens.next().text() : "";
    tokens.expect(Token.Kind.TEMPLATE_END, "plain text in a block's label");
    return label;
  }

  private boolean atEndOfFile() {
    return tokens.peek().is(Token.Kind.END_OF_FILE);
  }
}
