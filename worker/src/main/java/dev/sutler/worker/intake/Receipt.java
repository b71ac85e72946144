package dev.sutler.worker.intake;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What has become of an approve, reject or cancel. It is kept for good, and binds each repeat. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "receipt")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Receipt.Aimed.class, name = "aimed"),
  @JsonSubTypes.Type(value = Receipt.Delivered.class, name = "delivered"),
  @JsonSubTypes.Type(value = Receipt.Refused.class, name = "refused")
})
sealed interface Receipt {

  /** It is for this run and no other, and may or may not have reached it. */
  record Aimed(String runId) implements Receipt {}

  record Delivered(String runId) implements Receipt {}

  record Refused(String reason) implements Receipt {}
}
