package dev.sutler.schemas;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * An answer to a run that waits for approval.
 *
 * @param actor who answered; recorded, not verified
 * @param planDigest if given, the answer is refused unless the run waits on this very plan or, in a
 *     rollout, on this very batch. Without it, the answer is to whatever waits when it arrives.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Decision(
    @Nullable String actor, @Nullable String reason, @Nullable String planDigest) {

  /**
   * Reads a decision, of which every field is optional, and so is the whole.
   *
   * @throws InvalidRequestException naming each field that is unknown or of the wrong type
   */
  public static Decision parse(@Nullable JsonNode json) {
    if (json == null || json.isNull()) {
      return new Decision(null, null, null);
    }
    Fields fields = Fields.of("decision", json);
    Decision decision =
        new Decision(fields.text("actor"), fields.text("reason"), fields.text("planDigest"));
    fields.finish();
    return decision;
  }

  /** This decision if it names what it answers, and otherwise one that names the digest. */
  public Decision orNaming(@Nullable String digest) {
    return planDigest == null ? new Decision(actor, reason, digest) : this;
  }
}
