package dev.sutler.activities.plan.provisioner;

import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Content;
import dev.sutler.activities.step.Retry;
import dev.sutler.activities.step.Step;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Makes a step of checked arguments, filling in the defaults. */
final class StepBuilder {

  private final StepDefinition definition;
  private final Arguments arguments;
  private final Function<String, Content> local;

  /** {@code local} says where the bytes of a path on the worker come from. */
  StepBuilder(StepDefinition definition, Arguments arguments, Function<String, Content> local) {
    this.definition = definition;
    this.arguments = arguments;
    this.local = local;
  }

  Step build(Collection<String> secrets) {
    Set<String> masked = new LinkedHashSet<>(secrets);
    ConnectionParameters.SECRETS.forEach(secret -> arguments.filled(secret).ifPresent(masked::add));
    return new Step(
        action(),
        retry(),
        definition.continueOnFailure(),
        arguments.get(Parameters.TIMEOUT).orElse(null),
        arguments.get(Parameters.UNLESS).orElse(null),
        arguments.get(Parameters.CAPTURE).orElse(null),
        List.copyOf(masked));
  }

  Retry retry() {
    if (!definition.retried()) {
      return Retry.ONCE;
    }
    Duration delay = arguments.get(Parameters.DELAY).orElse(Retry.DEFAULT.delay());
    return new Retry(
        arguments.get(Parameters.ATTEMPTS).orElse(Retry.DEFAULT.attempts()),
        delay,
        arguments
            .get(Parameters.MAX_DELAY)
            .orElse(Collections.max(List.of(delay, Retry.DEFAULT.maxDelay()))));
  }

  private Action action() {
    return switch (definition.provisioner()) {
      case Parameters.LOCAL_EXEC ->
          new Action.LocalExec(
              arguments.get(Parameters.COMMAND).orElseThrow(),
              arguments.get(Parameters.INTERPRETER).orElse(List.of()),
              arguments.filled(Parameters.WORKING_DIR).orElse(null),
              arguments.get(Parameters.LOCAL_ENVIRONMENT).orElse(Map.of()),
              arguments.get(Parameters.QUIET).orElse(false));
      case Parameters.REMOTE_EXEC ->
          new Action.RemoteExec(
              new ConnectionBuilder(arguments).build(),
              scripts(),
              arguments.get(Parameters.REMOTE_ENVIRONMENT).orElse(Map.of()),
              arguments.get(Parameters.PTY).orElse(false),
              arguments.get(Parameters.REBOOT).orElse(false));
      default ->
          new Action.Upload(
              new ConnectionBuilder(arguments).build(),
              arguments
                  .get(Parameters.SOURCE)
                  .map(local)
                  .orElseGet(
                      () -> new Content.Text(arguments.get(Parameters.CONTENT).orElseThrow())),
              arguments.get(Parameters.DESTINATION).orElseThrow(),
              arguments.get(Parameters.MODE).orElse(null));
    };
  }

  private List<Content> scripts() {
    Optional<List<String>> inline = arguments.get(Parameters.INLINE);
    if (inline.isPresent()) {
      return List.of(new Content.Text(String.join("\n", inline.get()) + "\n"));
    }
    return paths(arguments).stream().map(local).toList();
  }

  /** The paths on the worker that the step reads, as far as they are known. */
  static List<String> paths(Arguments arguments) {
    return arguments
        .get(Parameters.SCRIPT)
        .or(() -> arguments.get(Parameters.SOURCE))
        .map(List::of)
        .or(() -> arguments.get(Parameters.SCRIPTS))
        .orElse(List.of());
  }
}
