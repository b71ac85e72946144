package dev.sutler.activities.plan;

import dev.sutler.activities.state.Digest;
import dev.sutler.activities.state.Output;
import dev.sutler.activities.state.Secrets;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.util.List;

/**
 * Hashes what a reader of a plan sees. Secrets stay out, or the digest would let them be guessed.
 */
final class PlanDigest {
  private PlanDigest() {}

  static String of(Plan plan) {
    Digest digest = new Digest();
    for (Change change : plan.effectiveChanges()) {
      digest.add(
          change.address(), String.valueOf(change.deposedKey()), change.action(), change.reason());
      add(digest, Secrets.markEchoes(change.before(), change.after()));
      add(digest, Secrets.markEchoes(change.after(), change.before()));
      for (List<PlannedStep> steps : List.of(change.steps(), change.hooks())) {
        digest.add(steps.size());
        steps.forEach(
            step -> digest.add(step.number(), step.provisioner(), step.label(), step.attempts()));
      }
    }
    for (OutputChange change : plan.outputChanges()) {
      Output after = change.after();
      if (change.action() != ChangeAction.NO_OP) {
        digest.add(change.name(), change.action());
        add(digest, after == null || after.sensitive() ? Value.ofNull() : after.value());
      }
    }
    return digest.finish();
  }

  private static void add(Digest digest, Value value) {
    if (value.isMarked() || !value.isPresent()) {
      digest.add(value.isMarked(), value.isKnown());
    } else if (value.type() instanceof Type.Primitive) {
      digest.add(JsonText.write(value));
    } else {
      digest.add(value.type().kind(), value.size());
      if (Types.isMapping(value.type())) {
        value.attributes().keySet().forEach(digest::add);
      }
      value.parts().forEach(part -> add(digest, part));
    }
  }
}
