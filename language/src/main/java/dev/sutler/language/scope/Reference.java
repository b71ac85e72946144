package dev.sutler.language.scope;

import dev.sutler.language.address.InstanceKey;
import dev.sutler.language.address.ResourceMode;
import dev.sutler.language.body.UnsupportedFeatures;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.diagnostic.Suggestions;
import dev.sutler.language.eval.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A use of a name.
 *
 * @param rest the attributes that follow the name: {@code size} in {@code var.disk.size}, and
 *     {@code id} in {@code module.net[0].id}
 * @param key the literal that follows a resource's name, as in {@code aws_instance.web["a"]}, and
 *     else {@link InstanceKey#NONE}
 */
public record Reference(Referent referent, List<String> rest, InstanceKey key, SourceRange range) {
  private static final List<String> ROOTS =
      List.of("var", "local", "module", "count", "each", "self", "path", "terraform");
  private static final Map<String, ResourceMode> MODES =
      Map.of(
          "resource",
          ResourceMode.MANAGED,
          "data",
          ResourceMode.DATA,
          "ephemeral",
          ResourceMode.EPHEMERAL);

  public Reference {
    rest = List.copyOf(rest);
  }

  Reference(Referent referent, List<String> rest, SourceRange range) {
    this(referent, rest, InstanceKey.NONE, range);
  }

  /** This reference with an index after it, which names an instance only right after a resource. */
  Reference indexedBy(InstanceKey index) {
    return referent instanceof Referent.Resource && rest.isEmpty()
        ? new Reference(referent, rest, index, range)
        : this;
  }

  /**
   * Tells what kind of thing is named, whether or not it is declared.
   *
   * @throws DiagnosticsException if the words cannot name anything
   */
  public static Reference parse(Scope.Reference written) {
    List<String> words = new ArrayList<>(written.attributes());
    String root = written.root();
    SourceRange range = written.range();
    if (root.equals("self")) {
      return new Reference(Referent.Builtin.SELF, words, range);
    }
    if (root.equals("action")) {
      throw new DiagnosticsException(
          UnsupportedFeatures.feature("References to \"" + root + "\"", range));
    }
    ResourceMode mode = MODES.get(root);
    if (mode != null) {
      if (words.size() < 2) {
        throw invalid("Write %s.TYPE.NAME.".formatted(root), range);
      }
      return new Reference(
          new Referent.Resource(mode, words.get(0), words.get(1)),
          words.subList(2, words.size()),
          range);
    }
    if (words.isEmpty()) {
      throw invalid(
          ROOTS.contains(root)
              ? "\"" + root + "\" must be followed by a dot and a name."
              : "A name by itself refers to nothing. For text, put it in quotes; for a variable, write var.NAME.",
          range);
    }
    String name = words.remove(0);
    Referent referent =
        switch (root) {
          case "var" -> new Referent.Variable(name);
          case "module" ->
              words.isEmpty()
                  ? new Referent.Call(name)
                  : new Referent.CallOutput(name, words.remove(0));
          case "local" -> new Referent.Local(name);
          case "count", "each", "path", "terraform" -> builtin(root, name, range);
          default -> new Referent.Resource(ResourceMode.MANAGED, root, name);
        };
    return new Reference(referent, words, range);
  }

  /**
   * A hint for a resource type that looks like a misspelt {@code var}, {@code local} or the like.
   */
  static String suggestRoot(String type) {
    return Suggestions.didYouMean(type, ROOTS);
  }

  private static Referent builtin(String root, String name, SourceRange range) {
    List<Referent.Builtin> choices =
        Arrays.stream(Referent.Builtin.values())
            .filter(choice -> choice.toString().startsWith(root + "."))
            .toList();
    String written = root + "." + name;
    return choices.stream()
        .filter(choice -> choice.toString().equals(written))
        .findFirst()
        .orElseThrow(
            () ->
                invalid(
                    "There is no %s. Use %s."
                        .formatted(
                            written,
                            choices.stream()
                                .map(Referent.Builtin::toString)
                                .collect(Collectors.joining(" or "))),
                    range));
  }

  private static DiagnosticsException invalid(String detail, SourceRange range) {
    return DiagnosticsException.error("invalid-reference", "Malformed reference", detail, range);
  }
}
