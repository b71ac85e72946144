package dev.sutler.language.files;

import dev.sutler.language.body.Constants;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.parser.JsonBodies;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.value.Text;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A root module's {@code backend} or {@code cloud} block, read without the rest of the
 * configuration. No diagnostic quotes a line of it, since that may hold a credential.
 *
 * @param type the backend's label, or {@code cloud}
 * @param arguments an object, with a nested one for each nested block; what is no constant is
 *     unknown
 */
public record BackendBlock(String type, Value arguments, SourceRange header) {
  private static final Pattern MAY_HAVE_ONE =
      Pattern.compile("\\b(backend|cloud)\"?\\s*([\"{:/]|[\\w-]+\\s*\\{)");

  /**
   * The block, after overrides.
   *
   * @throws DiagnosticsException if a file that may hold one does not parse
   */
  public static Optional<BackendBlock> find(ConfigurationFiles files) {
    Optional<Block> primary = Optional.empty();
    Optional<Block> override = Optional.empty();
    for (String name : files.list("").stream().sorted(Text.ORDER).toList()) {
      FileKind kind = FileKind.of(name);
      if (kind == FileKind.CONFIGURATION && primary.isEmpty()) {
        primary = blockIn(new SourceFile(name, files.read(name)));
      } else if (kind == FileKind.OVERRIDE) {
        Optional<Block> later = blockIn(new SourceFile(name, files.read(name)));
        override = later.isPresent() ? later : override;
      }
    }
    return (override.isPresent() ? override : primary)
        .map(block -> new BackendBlock(typeOf(block), valueOf(block.body()), block.header()));
  }

  /** The arguments in a file that {@code -backend-config} names, as an object. */
  public static Value argumentsIn(SourceFile file) {
    try {
      Diagnostics diagnostics = new Diagnostics();
      Body body =
          file.isJson()
              ? JsonBodies.body(Parser.parseJson(file), diagnostics)
              : Parser.parseFile(file);
      diagnostics.throwIfErrors();
      return valueOf(body);
    } catch (DiagnosticsException e) {
      throw e.withoutSourceLines();
    }
  }

  /** The label of a {@code backend} block, or {@code cloud}. */
  public static String typeOf(Block block) {
    return block.labels().isEmpty() ? block.type() : block.labels().get(0);
  }

  private static Optional<Block> blockIn(SourceFile file) {
    if (!MAY_HAVE_ONE.matcher(file.text()).find()) {
      return Optional.empty();
    }
    try {
      return ModuleFiles.parse(file).blocksOfType("terraform").stream()
          .flatMap(settings -> settings.body().blocks().stream())
          .filter(block -> List.of("backend", "cloud").contains(block.type()))
          .findFirst();
    } catch (DiagnosticsException e) {
      throw e.withoutSourceLines();
    }
  }

  private static Value valueOf(Body body) {
    Map<String, Value> values = new TreeMap<>();
    for (Attribute attribute : body.attributes()) {
      values.put(
          attribute.name(),
          new Diagnostics()
              .attempt(() -> Constants.evaluate(attribute.expression()))
              .orElse(Value.unknown()));
    }
    body.blocks().forEach(nested -> values.put(nested.type(), valueOf(nested.body())));
    return Value.object(values);
  }

  @Override
  public String toString() {
    return "the %s backend at %s".formatted(type, header);
  }
}
