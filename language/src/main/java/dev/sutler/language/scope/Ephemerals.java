package dev.sutler.language.scope;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.value.Mark;
import dev.sutler.language.value.Value;

/** Keeps ephemeral values from the places that are stored. */
public final class Ephemerals {
  private Ephemerals() {}

  /**
   * The value, which has nothing ephemeral in it.
   *
   * @param reason why it must not have, as a clause
   * @throws DiagnosticsException if it has
   */
  public static Value requireNone(Value value, String reason, SourceRange range) {
    if (value.contains(Mark.EPHEMERAL)) {
      throw refusal(reason, range);
    }
    return value;
  }

  static DiagnosticsException refusal(String reason, SourceRange range) {
    return DiagnosticsException.error(
        "ephemeral-value",
        "Ephemeral value out of place",
        "This value is ephemeral, but %s. Use it in a provisioner or a connection, or take it out with ephemeralasnull()."
            .formatted(reason),
        range);
  }
}
