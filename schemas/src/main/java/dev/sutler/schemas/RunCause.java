package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Why Sutler started a run by itself.
 *
 * @param name the schedule's name, or that of the first stack in {@code upstream}
 * @param runId the run that led to this one, such as the check whose findings it mends
 * @param upstream for a run that follows other stacks, those whose outputs have changed
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunCause(
    Kind kind,
    @Nullable String name,
    @Nullable String runId,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Upstream> upstream) {
  public RunCause {
    upstream = upstream == null ? List.of() : List.copyOf(upstream);
  }

  /** For a cause that is no other stack. */
  public RunCause(Kind kind, @Nullable String name, @Nullable String runId) {
    this(kind, name, runId, List.of());
  }

  /** The cause of a run that follows these changes, of which there is at least one. */
  public static RunCause following(List<Upstream> changes) {
    return new RunCause(Kind.FOLLOW, changes.get(0).stack(), changes.get(0).runId(), changes);
  }

  /**
   * A change of another stack's outputs.
   *
   * @param runId the run or the edit that made it; null if the stack was deleted
   * @param outputs their names; only the first hundred are kept
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Upstream(
      String stack, String workspace, @Nullable String runId, List<String> outputs) {
    public Upstream {
      outputs = outputs.stream().limit(100).toList();
    }

    private String describe() {
      return "%s in the stack %s%s"
          .formatted(
              String.join(", ", outputs),
              new WorkspaceId(stack, workspace),
              runId == null ? "" : " (run " + runId + ")");
    }
  }

  /** Later versions may add kinds. */
  public enum Kind {
    SCHEDULE,
    /** A scheduled check found drift, which this run mends. */
    DRIFT,
    EXPIRY,
    /** An output that the stack reads from another has changed. */
    FOLLOW,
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

  /** Words that can follow "Started by". */
  public String describe() {
    return switch (kind) {
      case SCHEDULE -> "the schedule " + name;
      case DRIFT -> "the schedule %s, to mend what the check %s found".formatted(name, runId);
      case EXPIRY -> "the stack's expiry";
      case FOLLOW ->
          upstream.stream()
              .map(Upstream::describe)
              .collect(Collectors.joining(", and of ", "a change of ", ""));
      case UNKNOWN -> "Sutler itself";
    };
  }
}
