package dev.sutler.language.eval;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Map;

/** What the names in an expression stand for. It is asked only for the names that are reached. */
@FunctionalInterface
public interface Scope {
  /** For expressions that must be constant. */
  Scope EMPTY =
      reference -> {
        throw DiagnosticsException.error(
            "reference-not-allowed",
            "Reference not allowed",
            "Only a constant value fits here, so \"" + reference.root() + "\" cannot be used.",
            reference.range());
      };

  /**
   * Finds the value for a root name and as many of its attributes as it takes to name something.
   *
   * @throws DiagnosticsException if nothing has the name, or its own evaluation fails. This ends
   *     the evaluation: neither {@code try} nor an unchosen branch hides it.
   */
  Resolved resolve(Reference reference);

  /** A root name with the attribute steps that directly follow it: {@code var.disk.size}. */
  record Reference(String root, List<String> attributes, SourceRange range) {
    public Reference {
      attributes = List.copyOf(attributes);
    }
  }

  /**
   * What a reference names.
   *
   * @param attributesUsed how many attributes were part of the name: 1 for {@code var.disk.size}.
   *     The evaluator looks the others up in the value.
   */
  record Resolved(Value value, int attributesUsed) {}

  /** A scope in which these root names are bound, and the rest are the outer scope's. */
  static Scope binding(Map<String, Value> names, Scope outer) {
    return reference -> {
      Value value = names.get(reference.root());
      return value == null ? outer.resolve(reference) : new Resolved(value, 0);
    };
  }
}
