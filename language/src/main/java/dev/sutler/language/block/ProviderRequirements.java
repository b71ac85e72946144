package dev.sutler.language.block;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Constants;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.parser.JsonExpressions;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Type;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** One module's {@code required_providers} block: its entries by local name, as written. */
public record ProviderRequirements(Map<String, Entry> entries) {
  /** Of a module that has no such block. */
  public static final ProviderRequirements NONE = new ProviderRequirements(Map.of());

  private static final List<String> KEYS = List.of("source", "version", "configuration_aliases");

  /**
   * What one local name stands for.
   *
   * @param aliases the {@code configuration_aliases}, such as "west" for {@code aws.west}, each
   *     with its place
   */
  public record Entry(ProviderRequirement requirement, Map<String, SourceRange> aliases) {
    public Entry {
      aliases = Collections.unmodifiableMap(new LinkedHashMap<>(aliases));
    }
  }

  public ProviderRequirements {
    entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
  }

  /** Reads the block. An entry with a mistake is reported and left out. */
  public static ProviderRequirements read(Block block, Diagnostics diagnostics) {
    Body body = block.body();
    new BodyReader(new Body(List.of(), body.blocks(), body.range()), block.header(), diagnostics)
        .refuseRest();
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Attribute attribute : body.attributes()) {
      diagnostics.collect(() -> entries.put(attribute.name(), entry(attribute)));
    }
    return new ProviderRequirements(entries);
  }

  /**
   * The provider that a local name means in this module, whether or not it is listed.
   *
   * @throws DiagnosticsException at {@code use}, if it is not listed and cannot name a provider
   */
  public ProviderSource sourceOf(String localName, SourceRange use) {
    Entry entry = entries.get(localName);
    return entry == null
        ? source(() -> ProviderSource.implied(localName), use)
        : entry.requirement().source();
  }

  public List<ProviderRequirement> all() {
    return entries.values().stream().map(Entry::requirement).toList();
  }

  private static Entry entry(Attribute attribute) {
    String name = attribute.name();
    ProviderSource source = source(() -> ProviderSource.implied(name), attribute.nameRange());
    if (!name.equals(name.toLowerCase(Locale.ROOT))) {
      throw mistake("Write a provider's local name in lower case.", attribute.nameRange());
    }
    if (!(attribute.expression() instanceof Expression.ObjectConstructor object)) {
      String versions = text(attribute.expression(), "A provider's version, outside an object,");
      return new Entry(new ProviderRequirement(source, versions, attribute.range()), Map.of());
    }
    String versions = "";
    SourceRange place = attribute.nameRange();
    Map<String, SourceRange> aliases = Map.of();
    for (Expression.ObjectItem item : object.items()) {
      String key = text(item.key(), "A key");
      switch (key) {
        case "source" -> source = writtenSource(item.value());
        case "version" -> {
          versions = text(item.value(), "\"version\"");
          place = item.value().range();
        }
        case "configuration_aliases" -> aliases = aliases(name, item.value());
        default ->
            throw mistake(
                "An entry takes source, version and configuration_aliases, but not \"%s\".%s"
                    .formatted(key, Suggestions.didYouMean(key, KEYS)),
                item.key().range());
      }
    }
    return new Entry(new ProviderRequirement(source, versions, place), aliases);
  }

  private static ProviderSource writtenSource(Expression expression) {
    String text = text(expression, "\"source\"");
    ProviderSource source = source(() -> ProviderSource.parse(text), expression.range());
    if (source.type().startsWith("terraform-")) {
      throw mistake(
          "A provider's type does not start with \"terraform-\", as its repository does. Write \"%s/%s\"."
              .formatted(
                  source.namespace(), source.type().replaceFirst("^terraform-(provider-)?", "")),
          expression.range());
    }
    return source;
  }

  private static Map<String, SourceRange> aliases(String name, Expression written) {
    String form = "List configurations of this provider, as in [%s.west].".formatted(name);
    Expression list = written.range().file().isJson() ? JsonExpressions.code(written) : written;
    if (!(list instanceof Expression.TupleConstructor tuple)) {
      throw mistake(form, written.range());
    }
    Map<String, SourceRange> aliases = new LinkedHashMap<>();
    for (Expression element : tuple.elements()) {
      if (element instanceof Expression.GetAttribute alias && names(alias.target(), name)) {
        aliases.put(alias.name(), element.range());
      } else if (!names(element, name)) {
        throw mistake(form, element.range());
      }
    }
    return aliases;
  }

  private static boolean names(Expression expression, String name) {
    return !(expression instanceof Expression.StringLiteral)
        && ProviderName.wordOf(expression).equals(name);
  }

  private static String text(Expression expression, String subject) {
    return Constants.evaluate(expression, Type.STRING, subject).asString();
  }

  private static ProviderSource source(Supplier<ProviderSource> reading, SourceRange range) {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw DiagnosticsException.error(
          "invalid-provider-source", "Malformed provider", String.valueOf(e.getMessage()), range);
    }
  }

  private static DiagnosticsException mistake(String detail, SourceRange range) {
    return DiagnosticsException.error(
        "invalid-provider-requirement", "Malformed provider requirement", detail, range);
  }
}
