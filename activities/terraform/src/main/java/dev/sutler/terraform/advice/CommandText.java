package dev.sutler.terraform.advice;

import dev.sutler.language.config.ModuleConfig;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Expression;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Text as far as the configuration alone tells it, with the place of each character. A value that
 * only a run knows is one {@link #HOLE}.
 */
final class CommandText {
  /** A private-use character, which no script has. */
  static final char HOLE = 0xE000;

  private static final int MOST_LOCALS_FOLLOWED = 64;

  private final StringBuilder text = new StringBuilder();
  private final NavigableMap<Integer, SourceRange> runs = new TreeMap<>();
  private final NavigableMap<Integer, Expression> holes = new TreeMap<>();
  private int followed;

  private CommandText() {}

  static CommandText of(SourceFile file) {
    CommandText whole = new CommandText();
    whole.text.append(file.text());
    whole.runs.put(0, file.range(0, 0));
    return whole;
  }

  /** A string, or the lines of a list. */
  static CommandText of(Expression expression, ModuleConfig module) {
    CommandText built = new CommandText();
    built.add(expression, module);
    return built;
  }

  /** The name after {@code root.}, if that is all the expression is. */
  static Optional<String> nameUnder(String root, Expression expression) {
    return expression instanceof Expression.GetAttribute access
            && access.target() instanceof Expression.Variable variable
            && variable.name().equals(root)
        ? Optional.of(access.name())
        : Optional.empty();
  }

  String text() {
    return text.toString();
  }

  /** The expression behind each hole, by its offset. */
  NavigableMap<Integer, Expression> holes() {
    return holes;
  }

  SourceRange placeOf(int offset) {
    Map.Entry<Integer, SourceRange> run = Objects.requireNonNull(runs.floorEntry(offset));
    SourceFile file = run.getValue().file();
    int start = Math.min(file.text().length(), run.getValue().start() + offset - run.getKey());
    return file.range(start, Math.max(start, file.range(start, start).firstLine().end()));
  }

  private void add(Expression expression, ModuleConfig module) {
    Optional<Attribute> local = nameUnder("local", expression).map(module.locals()::get);
    Optional<String> path = nameUnder("path", expression);
    if (expression instanceof Expression.StringLiteral literal) {
      addLiteral(literal, literal.range().text().startsWith("<<"), true);
    } else if (expression instanceof Expression.Template template) {
      for (Expression part : template.parts()) {
        if (part instanceof Expression.StringLiteral literal) {
          addLiteral(literal, template.range().text().startsWith("<<"), false);
        } else {
          add(part, module);
        }
      }
    } else if (expression instanceof Expression.TemplateWrap wrap) {
      add(wrap.inner(), module);
    } else if (expression instanceof Expression.Parenthesized group) {
      add(group.inner(), module);
    } else if (expression instanceof Expression.TupleConstructor list) {
      addLines(list.elements(), module);
    } else if (expression instanceof Expression.Call call && call.name().equals("concat")) {
      addLines(call.arguments(), module);
    } else if (local.isPresent() && followed++ < MOST_LOCALS_FOLLOWED) {
      add(local.get().expression(), module);
    } else {
      runs.put(text.length(), expression.range());
      if (expression instanceof Expression.NumberLiteral) {
        text.append(expression.range().text());
      } else if (path.isPresent()) {
        text.append(path.get().equals("module") ? module.directory() : ".");
      } else {
        holes.put(text.length(), expression);
        text.append(HOLE);
      }
    }
  }

  private void addLines(List<Expression> lines, ModuleConfig module) {
    for (int i = 0; i < lines.size(); i++) {
      text.append(i == 0 ? "" : "\n");
      add(lines.get(i), module);
    }
  }

  /** Walks the source beside the value, which has lost its escapes and indentation. */
  private void addLiteral(Expression.StringLiteral literal, boolean heredoc, boolean delimited) {
    SourceRange range = literal.range();
    String source = range.file().text();
    int at =
        !delimited
            ? range.start()
            : heredoc ? source.indexOf('\n', range.start()) + 1 : range.start() + 1;
    int expected = -1;
    for (char next : literal.value().toCharArray()) {
      while (at < range.end()
          && source.charAt(at) != next
          && (heredoc || source.charAt(at) != '\\')) {
        at++;
      }
      at = Math.min(at, range.end());
      if (at != expected) {
        runs.put(text.length(), range.file().range(at, at));
      }
      text.append(next);
      expected = at + 1;
      at += heredoc || !source.startsWith("\\", at) ? 1 : source.startsWith("\\u", at) ? 6 : 2;
    }
  }
}
