package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One way in which an instance is not as it was left. It never holds a file's content or an
 * attribute's value.
 *
 * @param step the number, from 1, of the repeatable step that it concerns
 * @param subject the path on the host, the attribute's name, or the step's label
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record DriftFinding(Kind kind, @Nullable Integer step, @Nullable String subject) {

  /** Later versions may add kinds. */
  public enum Kind {
    /** The provider reports another value for an attribute. */
    ATTRIBUTE,
    /** The provider no longer finds the object. */
    DELETED,
    /** An uploaded file is gone. */
    MISSING,
    CONTENT,
    MODE,
    OWNER,
    /** A step's {@code unless} no longer holds. */
    UNLESS,
    /** One that a later version has added. */
    UNKNOWN;

    @JsonCreator
    static Kind named(String name) {
      return EnumNames.find(values(), name).orElse(UNKNOWN);
    }

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A sentence for people, without its full stop. */
  public String describe() {
    return switch (kind) {
      case ATTRIBUTE -> "the attribute %s has changed".formatted(subject);
      case DELETED -> "the object has been deleted";
      case MISSING -> "%s is missing".formatted(subject);
      case CONTENT, MODE, OWNER -> "the %s of %s differs".formatted(kind, subject);
      case UNLESS -> "the \"unless\" of step %d no longer holds".formatted(step);
      case UNKNOWN -> (subject == null ? "something" : subject) + " has changed";
    };
  }
}
