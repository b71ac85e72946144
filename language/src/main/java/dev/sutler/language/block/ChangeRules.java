package dev.sutler.language.block;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ModuleInstance;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.body.BodyReader;
import dev.sutler.language.body.Constants;
import dev.sutler.language.body.Traversal;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.ValuePath;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a {@code lifecycle} block says in {@code ignore_changes} and {@code replace_triggered_by}.
 */
public record ChangeRules(boolean ignoresAll, List<Ignored> ignored, List<Trigger> triggers) {
  public static final ChangeRules NONE = new ChangeRules(false, List.of(), List.of());

  /** A part of the resource whose changes are ignored. */
  public record Ignored(ValuePath path, SourceRange range) {}

  /**
   * A resource of the same module, whose change replaces this one.
   *
   * @param key picks one of its instances
   * @param path the attribute that must change, or the root for any change
   */
  public record Trigger(
      String type, String name, Optional<Expression> key, ValuePath path, Expression written) {
    public BlockAddress blockIn(ModuleInstance module) {
      return new BlockAddress(module.path(), ResourceMode.MANAGED, type, name);
    }
  }

  public ChangeRules {
    ignored = List.copyOf(ignored);
    triggers = List.copyOf(triggers);
  }

  static ChangeRules read(BodyReader reader) {
    boolean all = reader.optional("ignore_changes").map(Constants::word).orElse("").equals("all");
    return new ChangeRules(
        all,
        all ? List.of() : list(reader, "ignore_changes", ChangeRules::readIgnored),
        list(reader, "replace_triggered_by", ChangeRules::readTrigger));
  }

  private static <T> List<T> list(BodyReader reader, String name, Function<Expression, T> read) {
    return reader.list(
        name,
        read,
        computed ->
            DiagnosticsException.error(
                "invalid-lifecycle",
                "Malformed " + name,
                "Write the list out, in brackets: it cannot be computed.",
                computed.range()));
  }

  private static Ignored readIgnored(Expression element) {
    SourceRange range = element.range();
    if (Constants.word(element).equals("*")) {
      throw Traversal.invalid("To ignore every change, write ignore_changes = all.", range);
    }
    return new Ignored(Traversal.of(Constants.unquoted(element)).path(0), range);
  }

  private static Trigger readTrigger(Expression element) {
    Traversal traversal = Traversal.of(element);
    List<Traversal.Part> parts = traversal.parts();
    int named = Math.min(parts.size(), parts.get(0).equals(new Traversal.Name("resource")) ? 3 : 2);
    InstanceAddress resource =
        new Traversal(parts.subList(0, named), element.range())
            .target(key -> InstanceKey.NONE)
            .resource()
            .orElseThrow(
                () ->
                    Traversal.invalid(
                        "Only a resource of this module can trigger a replacement. Put other values in a terraform_data.",
                        element.range()));
    Optional<Expression> key =
        parts.size() > named && parts.get(named) instanceof Traversal.Key found
            ? Optional.of(found.expression())
            : Optional.empty();
    key.ifPresent(ChangeRules::requireOnlyOwnKey);
    return new Trigger(
        resource.type(),
        resource.name(),
        key,
        traversal.path(key.isPresent() ? named + 1 : named),
        element);
  }

  private static void requireOnlyOwnKey(Expression key) {
    if (key instanceof Expression.Variable root
        && !List.of("count", "each").contains(root.name())) {
      throw Traversal.invalid("A key here may refer only to count.index or each.key.", key.range());
    }
    key.children().forEach(ChangeRules::requireOnlyOwnKey);
  }
}
