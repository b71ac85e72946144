package dev.sutler.runtime.service.direct;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** What has become of an approve, reject or cancel. It is kept for good, and binds each repeat. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "receipt")
@JsonSubTypes({
  @JsonSubTypes.Type(value = CommandReceipt.Pending.class, name = "aimed"),
  @JsonSubTypes.Type(value = CommandReceipt.Delivered.class, name = "delivered"),
  @JsonSubTypes.Type(value = CommandReceipt.Refused.class, name = "refused")
})
sealed interface CommandReceipt {

  /**
   * It is for this run and no other, and may or may not have reached it.
   *
   * @param planDigest the plan or the batch that the run was at when the command first came
   */
  record Pending(String runId, @Nullable String planDigest) implements CommandReceipt {}

  record Delivered(String runId) implements CommandReceipt {}

  record Refused(String reason) implements CommandReceipt {}
}
