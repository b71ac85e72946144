package dev.sutler.terraform.plan;

import dev.sutler.language.value.Value;
import dev.sutler.terraform.state.SecretValues;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Hides a plan's secrets wherever they have been copied to, also in other instances. */
public final class PlanSecrets {
  /** Anything shorter turns up in unrelated objects by chance. */
  private static final int DISTINCTIVE_LENGTH = 6;

  private final Set<String> secrets = new HashSet<>();

  public PlanSecrets(Plan plan) {
    Stream.concat(plan.changes().stream(), plan.drift().stream().map(Drift::change))
        .flatMap(change -> Stream.of(change.before(), change.after()))
        .flatMap(value -> SecretValues.in(value).stream())
        .filter(secret -> secret.length() >= DISTINCTIVE_LENGTH)
        .forEach(secrets::add);
  }

  public Value before(Change change) {
    return hide(SecretValues.markEchoes(change.before(), change.after()));
  }

  public Value after(Change change) {
    return hide(SecretValues.markEchoes(change.after(), change.before()));
  }

  public Value hide(Value value) {
    return secrets.isEmpty() ? value : SecretValues.mark(value, secrets);
  }
}
