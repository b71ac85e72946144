package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.parser.JsonBodies;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.syntax.Identifiers;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A {@code dynamic} block: one block of its type for each element of a collection. */
public record DynamicBlock(
    Block written, Expression forEach, String iterator, List<Expression> labels, Block content) {
  public static final String KEYWORD = "dynamic";

  /**
   * Reads a block of the type "dynamic".
   *
   * @throws DiagnosticsException if it is malformed
   */
  public static DynamicBlock read(Block block) {
    if (block.labels().size() != 1) {
      throw invalid("Write it as: dynamic \"TYPE\" { ... }", block.header());
    }
    Diagnostics diagnostics = new Diagnostics();
    Body body = JsonBodies.withBlocks(block.body(), Map.of("content", 0), diagnostics);
    BodyReader reader = new BodyReader(body, block.header(), diagnostics);
    Expression forEach = reader.required("for_each");
    Optional<Expression> iterator = reader.optional("iterator");
    Optional<Expression> labels = reader.optional("labels");
    Optional<Block> content = reader.block("content");
    reader.refuseRest();
    diagnostics.throwIfErrors();
    return new DynamicBlock(
        block,
        forEach,
        iterator.map(DynamicBlock::name).orElse(block.labels().get(0)),
        labels.map(DynamicBlock::list).orElse(List.of()),
        content.orElseThrow(
            () -> invalid("Add a content block with the body to repeat.", block.header())));
  }

  /** The type of a block, or of those that it generates. */
  public static String typeGivenBy(Block block) {
    return block.type().equals(KEYWORD) && block.labels().size() == 1
        ? block.labels().get(0)
        : block.type();
  }

  /** The body, with what JSON has under "dynamic" as blocks. */
  static Body revealIn(Body body, Diagnostics diagnostics) {
    return JsonBodies.withBlocks(body, Map.of(KEYWORD, 1), diagnostics);
  }

  public static DiagnosticsException invalid(String detail, SourceRange range) {
    return DiagnosticsException.error(
        "invalid-dynamic-block", "Malformed dynamic block", detail, range);
  }

  private static String name(Expression iterator) {
    boolean fits = iterator instanceof Expression.Variable || iterator.range().file().isJson();
    String name = Constants.word(iterator);
    if (!fits || !Identifiers.isValid(name)) {
      throw invalid("The iterator is one bare name, as in iterator = item.", iterator.range());
    }
    return name;
  }

  private static List<Expression> list(Expression labels) {
    if (labels instanceof Expression.TupleConstructor list) {
      return list.elements();
    }
    throw invalid("Write the labels out as a list, as in labels = [item.key].", labels.range());
  }
}
