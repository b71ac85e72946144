package dev.sutler.terraform.plan;

import dev.sutler.base.digest.Digest;
import dev.sutler.language.value.JsonText;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.OutputValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Hashes what a reader of a plan sees. Secrets stay out, or the digest would let them be guessed.
 */
final class PlanDigest {
  private PlanDigest() {}

  static String of(Plan plan) {
    Digest digest = new Digest();
    PlanSecrets secrets = new PlanSecrets(plan);
    List<Change> changes = new ArrayList<>(plan.notableChanges());
    if (plan.options().refreshOnly()) {
      digest.add("refresh-only");
      plan.drift().forEach(drift -> changes.add(drift.change()));
    }
    for (Change change : changes) {
      digest.add(String.valueOf(change.previousAddress()));
      add(digest, Objects.requireNonNullElse(change.importKey(), Value.ofNull()));
      digest.add(
          change.address(), String.valueOf(change.deposedKey()), change.action(), change.reason());
      add(digest, secrets.before(change));
      add(digest, secrets.after(change));
      for (List<PlannedStep> steps : List.of(change.steps(), change.hooks())) {
        digest.add(steps.size());
        steps.forEach(
            step -> digest.add(step.number(), step.provisioner(), step.label(), step.attempts()));
        steps.stream()
            .flatMap(step -> Stream.ofNullable(step.rerun()))
            .forEach(rerun -> digest.add(rerun.reason(), rerun.certain()));
      }
    }
    for (OutputChange change : plan.outputChanges()) {
      OutputValue after = change.after();
      if (change.action() != ChangeAction.NO_OP) {
        digest.add(change.name(), change.action());
        add(
            digest,
            after == null || after.sensitive() ? Value.ofNull() : secrets.hide(after.value()));
      }
    }
    plan.rollouts().forEach(rollout -> add(digest, rollout));
    return digest.finish();
  }

  private static void add(Digest digest, PlannedRollout rollout) {
    digest.add("rollout", rollout.name(), rollout.maxFailures(), rollout.pause());
    for (PlannedRollout.Batch batch : rollout.batches()) {
      digest.add(batch.members().size());
      batch.members().forEach(digest::add);
    }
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
