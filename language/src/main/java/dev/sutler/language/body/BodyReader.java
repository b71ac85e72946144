package dev.sutler.language.body;

import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Takes arguments and blocks out of a body by name. Whatever was never asked for is a mistake. */
public final class BodyReader {
  private static final Set<String> LITERAL_BLOCKS =
      Set.of("lifecycle", "provisioner", "connection");

  private final Body body;
  private final SourceRange owner;
  private final Diagnostics diagnostics;
  private final Set<String> argumentNames = new LinkedHashSet<>();
  private final Set<String> blockTypes = new LinkedHashSet<>();

  /** {@code owner} is where a missing argument is reported. */
  public BodyReader(Body body, SourceRange owner, Diagnostics diagnostics) {
    this.body = body;
    this.owner = owner;
    this.diagnostics = diagnostics;
  }

  /** A reader for one of the language's own blocks, which refuses what is not supported in it. */
  public static BodyReader of(Block block, Diagnostics diagnostics) {
    return new BodyReader(
        UnsupportedFeatures.refuseIn(block.type(), block.body(), diagnostics),
        block.header(),
        diagnostics);
  }

  public Optional<Expression> optional(String name) {
    argumentNames.add(name);
    return body.expression(name);
  }

  /** The argument; if it is missing, that is reported and a null stands in for it. */
  public Expression required(String name) {
    Optional<Expression> expression = optional(name);
    if (expression.isEmpty()) {
      diagnostics.error(
          "missing-argument",
          "Missing argument",
          "This block needs \"%s\". Add it.".formatted(name),
          owner);
    }
    return expression.orElseGet(() -> new Expression.NullLiteral(owner));
  }

  /** What an argument means; nothing if it is absent or {@code meaning} throws its mistakes. */
  public <T> Optional<T> read(String name, Function<Expression, T> meaning) {
    return optional(name).flatMap(given -> diagnostics.attempt(() -> meaning.apply(given)));
  }

  /** Like {@link #read}, for each element of an argument that must be written out as a list. */
  public <T> List<T> list(
      String name,
      Function<Expression, T> meaning,
      Function<Expression, DiagnosticsException> notAList) {
    Expression list = optional(name).orElse(null);
    if (list instanceof Expression.TupleConstructor tuple) {
      return tuple.elements().stream()
          .flatMap(element -> diagnostics.attempt(() -> meaning.apply(element)).stream())
          .toList();
    }
    if (list != null) {
      diagnostics.addAll(notAList.apply(list).diagnostics());
    }
    return List.of();
  }

  /** An argument that must be written out, with no references or function calls. */
  public Optional<Value> constant(String name, Type type) {
    return read(name, given -> Constants.evaluate(given, type, "\"" + name + "\""));
  }

  public boolean flag(String name, boolean otherwise) {
    return constant(name, Type.BOOL).map(Value::asBool).orElse(otherwise);
  }

  public String text(String name) {
    return constant(name, Type.STRING).map(Value::asString).orElse("");
  }

  /** An argument that is one of an enum's constants, in lower case. */
  public <E extends Enum<E>> E keyword(String name, E otherwise) {
    Expression expression = optional(name).orElse(null);
    if (expression == null) {
      return otherwise;
    }
    Map<String, E> choices = new LinkedHashMap<>();
    for (E choice : otherwise.getDeclaringClass().getEnumConstants()) {
      choices.put(choice.name().toLowerCase(Locale.ROOT), choice);
    }
    E chosen = choices.get(Constants.word(expression));
    if (chosen == null) {
      diagnostics.error(
          "invalid-keyword",
          "Wrong keyword",
          "\"%s\" must be %s."
              .formatted(
                  name, String.join(", ", choices.keySet()).replaceFirst(", (\\w+)$", " or $1")),
          expression.range());
    }
    return chosen == null ? otherwise : chosen;
  }

  /** The blocks of a type that have the labels described. */
  public List<Block> blocks(String type, String... labels) {
    blockTypes.add(type);
    List<Block> wellFormed = new ArrayList<>();
    for (Block block : body.blocksOfType(type)) {
      if (block.labels().size() == labels.length) {
        wellFormed.add(block);
      } else {
        String form =
            Arrays.stream(labels).map(label -> " \"" + label + "\"").collect(Collectors.joining());
        diagnostics.error(
            "wrong-labels",
            "Wrong number of labels",
            "Write this block as: %s%s { ... }".formatted(type, form),
            block.header());
      }
    }
    return wellFormed;
  }

  /** A block without labels, of which there may be one at most. */
  public Optional<Block> block(String type) {
    List<Block> blocks = blocks(type);
    blocks.stream()
        .skip(1)
        .forEach(
            extra ->
                diagnostics.error(
                    "duplicate-block",
                    "Block given twice",
                    "There is already a %s block at %s. Merge the two."
                        .formatted(type, blocks.get(0).header()),
                    extra.header()));
    return blocks.stream().findFirst();
  }

  /** What has not been asked for, for a schema to judge. */
  Body rest() {
    return new Body(
        body.attributes().stream()
            .filter(attribute -> !argumentNames.contains(attribute.name()))
            .toList(),
        body.blocks().stream().filter(block -> !blockTypes.contains(block.type())).toList(),
        body.range());
  }

  /**
   * The {@link #rest}, with the content of its {@code _} block: there, a name such as {@code count}
   * is the provider's or the module's, and not the language's.
   */
  public Body restUnescaped() {
    Optional<Body> escaped = block("_").map(Block::body);
    Body rest = rest();
    List<Attribute> attributes = new ArrayList<>(rest.attributes());
    List<Block> blocks = new ArrayList<>(rest.blocks());
    escaped.ifPresent(
        inner -> {
          for (Attribute attribute : inner.attributes()) {
            if (rest.attribute(attribute.name()).isPresent()) {
              diagnostics.error(
                  "duplicate-argument",
                  "Argument given twice",
                  "\"%s\" is also set outside the _ block. Remove one of them."
                      .formatted(attribute.name()),
                  attribute.nameRange());
            }
            attributes.add(attribute);
          }
          blocks.addAll(inner.blocks());
        });
    return new Body(attributes, blocks, rest.range());
  }

  /** Reports what has not been asked for. */
  public void refuseRest() {
    Body rest = rest();
    for (Attribute attribute : rest.attributes()) {
      String name = attribute.name();
      String advice =
          blockTypes.contains(name)
              ? " It is a block: write it without \"=\"."
              : Suggestions.didYouMean(name, namesFor(attribute));
      diagnostics.error(
          "unknown-argument",
          "Unknown argument",
          "There is no argument \"%s\" here.%s".formatted(name, advice),
          attribute.nameRange());
    }
    for (Block block : rest.blocks()) {
      String type = DynamicBlock.typeGivenBy(block);
      String advice =
          argumentNames.contains(type)
              ? " It is an argument: write it with \"=\"."
              : adviceOn(block, type);
      diagnostics.error(
          "unknown-block",
          "Unknown block type",
          "There is no block type \"%s\" here.%s".formatted(type, advice),
          block.header());
    }
  }

  /** The block's {@code for_each}, which is a mistake beside {@code count}. */
  public Optional<Expression> forEach() {
    Optional<Expression> forEach = optional("for_each");
    if (forEach.isPresent() && optional("count").isPresent()) {
      diagnostics.error(
          "count-and-for-each",
          "Both count and for_each",
          "A block repeats by count or by for_each. Remove one of them.",
          forEach.get().range());
    }
    return forEach;
  }

  private String adviceOn(Block block, String type) {
    return block.type().equals(DynamicBlock.KEYWORD)
            && (blockTypes.contains(type) || LITERAL_BLOCKS.contains(type))
        ? " A dynamic block generates only the block types of a provider's schema."
        : Suggestions.didYouMean(type, blockTypes);
  }

  /** In JSON, a misspelt block looks like an argument. */
  private List<String> namesFor(Attribute attribute) {
    List<String> names = new ArrayList<>(argumentNames);
    if (attribute.nameRange().file().isJson()) {
      names.addAll(blockTypes);
    }
    return names;
  }
}
