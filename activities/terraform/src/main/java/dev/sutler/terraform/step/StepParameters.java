package dev.sutler.terraform.step;

import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Types;
import dev.sutler.language.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The arguments that provisioners share, and those of {@code retry}. */
final class StepParameters {
  static final StepParameter<Duration> TIMEOUT =
      StepParameter.duration("timeout")
          .requiring(time -> time.toMillis() > 0, "it must be longer than zero")
          .as(StepParameter.Role.SETTING);
  static final StepParameter<String> UNLESS = StepParameter.nonEmptyText("unless");

  /** Values that a repeatable step does not use, and runs again for. */
  static final StepParameter<Value> TRIGGERS =
      StepParameter.of("triggers", Type.DYNAMIC, value -> value)
          .requiring(
              value -> Types.isSequence(value.type()),
              "it must be a list, as in triggers = [var.release]")
          .as(StepParameter.Role.SETTING);

  /** For the provisioners that list it. */
  static final StepParameter<String> CAPTURE =
      StepParameter.text("capture")
          .requiring(Identifiers::isValid, "it must be a name of letters, digits, \"_\" and \"-\"");

  static final StepParameter<Integer> ATTEMPTS = StepParameter.whole("retry.attempts", 1, 1000);
  static final StepParameter<Duration> DELAY = StepParameter.duration("retry.delay");
  static final StepParameter<Duration> MAX_DELAY = StepParameter.duration("retry.max_delay");

  static final List<StepParameter<?>> RETRY = List.of(ATTEMPTS, DELAY, MAX_DELAY);

  private StepParameters() {}

  /** The arguments that stand directly in the provisioner's block. */
  static List<StepParameter<?>> of(ProvisionerType type) {
    return Stream.concat(type.parameters().stream(), Stream.of(TIMEOUT, UNLESS, TRIGGERS)).toList();
  }

  static StepParameter<?> named(ProvisionerType type, String name) {
    return Stream.of(of(type), RETRY, ConnectionParameters.ALL)
        .flatMap(List::stream)
        .filter(parameter -> parameter.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Whether the argument says how a step runs, and not what it runs or with which credentials. */
  static boolean isSetting(ProvisionerType type, String name) {
    return name.contains(".")
        ? !ConnectionParameters.isCredential(name)
        : named(type, name).roles().contains(StepParameter.Role.SETTING);
  }
}
