package dev.sutler.runtime.service.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.table.Documents;
import dev.sutler.schemas.Command.Verb;
import dev.sutler.schemas.Decision;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The answer that first came under an idempotency key.
 *
 * @param planDigest the plan or the batch that waited then
 * @param delivered whether the run is known to have taken it
 */
record AnswerReceipt(Verb verb, Decision given, @Nullable String planDigest, boolean delivered) {

  /** Each caller has keys of its own. A document's name is not encrypted, so it holds a digest. */
  static Documents.Name<AnswerReceipt> under(Caller caller, String key) {
    return new Documents.Name<>(
        "key " + UUID.nameUUIDFromBytes((caller.name() + "\n" + key).getBytes(UTF_8)),
        AnswerReceipt.class);
  }

  AnswerReceipt asDelivered() {
    return new AnswerReceipt(verb, given, planDigest, true);
  }
}
