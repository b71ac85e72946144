package dev.sutler.activities.plan.provisioner;

import dev.sutler.language.syntax.Identifiers;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Every argument of the provisioners, of {@code retry} and of {@code connection}. */
final class Parameters {
  static final String LOCAL_EXEC = "local-exec";
  static final String REMOTE_EXEC = "remote-exec";
  static final String FILE = "file";

  private static final Pattern SHELL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  static final Parameter<Duration> TIMEOUT =
      Parameter.duration("timeout")
          .requiring(time -> time.toMillis() > 0, "it must be longer than zero");
  static final Parameter<String> UNLESS = word("unless");
  static final Parameter<String> CAPTURE =
      Parameter.text("capture")
          .requiring(Identifiers::isValid, "it must be a name of letters, digits, \"_\" and \"-\"");

  static final Parameter<Integer> ATTEMPTS = Parameter.whole("retry.attempts", 1, 1000);
  static final Parameter<Duration> DELAY = Parameter.duration("retry.delay");
  static final Parameter<Duration> MAX_DELAY = Parameter.duration("retry.max_delay");

  static final Parameter<String> COMMAND = word("command");
  static final Parameter<List<String>> INTERPRETER =
      new Parameter<>(
          "interpreter",
          Type.list(Type.STRING),
          list -> list.elements().stream().filter(Value::isPresent).map(Value::asString).toList());
  static final Parameter<String> WORKING_DIR = Parameter.text("working_dir");
  static final Parameter<Boolean> QUIET = Parameter.flag("quiet");
  static final Parameter<Map<String, String>> LOCAL_ENVIRONMENT =
      environment(
          name -> !name.isEmpty() && !name.contains("=") && !name.contains("\0"),
          "a name cannot be empty or hold \"=\"");

  static final Parameter<List<String>> INLINE = Parameter.texts("inline");
  static final Parameter<String> SCRIPT = word("script");
  static final Parameter<List<String>> SCRIPTS =
      Parameter.texts("scripts").requiring(paths -> !paths.contains(""), "a path cannot be empty");
  static final Parameter<Boolean> PTY = Parameter.flag("pty");
  static final Parameter<Boolean> REBOOT = Parameter.flag("reboot");
  static final Parameter<Map<String, String>> REMOTE_ENVIRONMENT =
      environment(
          SHELL_NAME.asMatchPredicate(),
          "names must be of letters, digits and \"_\", and not start with a digit");

  static final Parameter<String> SOURCE = word("source");
  static final Parameter<String> CONTENT = Parameter.text("content");
  static final Parameter<String> DESTINATION = word("destination");
  static final Parameter<Integer> MODE =
      Parameter.text("mode")
          .requiring(
              mode -> mode.matches("0?[0-7]{3,4}"),
              "it must be octal permissions, such as \"0600\"")
          .then(mode -> Integer.parseInt(mode, 8));

  static final List<Parameter<?>> RETRY = List.of(ATTEMPTS, DELAY, MAX_DELAY);

  private static final Map<String, List<Parameter<?>>> BY_PROVISIONER =
      new TreeMap<>(
          Map.of(
              LOCAL_EXEC,
                  List.of(
                      COMMAND,
                      INTERPRETER,
                      WORKING_DIR,
                      QUIET,
                      LOCAL_ENVIRONMENT,
                      CAPTURE,
                      TIMEOUT,
                      UNLESS),
              REMOTE_EXEC,
                  List.of(
                      INLINE,
                      SCRIPT,
                      SCRIPTS,
                      PTY,
                      REBOOT,
                      REMOTE_ENVIRONMENT,
                      CAPTURE,
                      TIMEOUT,
                      UNLESS),
              FILE, List.of(SOURCE, CONTENT, DESTINATION, MODE, TIMEOUT, UNLESS)));

  private Parameters() {}

  static Set<String> provisioners() {
    return BY_PROVISIONER.keySet();
  }

  /** The arguments that stand directly in the provisioner's block. */
  static List<Parameter<?>> of(String provisioner) {
    return BY_PROVISIONER.getOrDefault(provisioner, List.of());
  }

  static Parameter<?> named(String provisioner, String name) {
    return Stream.of(of(provisioner), RETRY, ConnectionParameters.ALL)
        .flatMap(List::stream)
        .filter(parameter -> parameter.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Groups of arguments of which exactly one must be set. */
  static List<List<Parameter<?>>> required(String provisioner) {
    return switch (provisioner) {
      case LOCAL_EXEC -> List.of(List.of(COMMAND));
      case REMOTE_EXEC ->
          List.of(List.of(INLINE, SCRIPT, SCRIPTS), List.of(ConnectionParameters.HOST));
      default ->
          List.of(
              List.of(SOURCE, CONTENT), List.of(DESTINATION), List.of(ConnectionParameters.HOST));
    };
  }

  /** Whether the argument says how a step runs, and not what it runs or with which credentials. */
  static boolean isSetting(String name) {
    return (name.contains(".") && !ConnectionParameters.isCredential(name))
        || name.equals(TIMEOUT.name())
        || name.equals(PTY.name())
        || name.equals(MODE.name());
  }

  private static Parameter<String> word(String name) {
    return Parameter.text(name)
        .requiring(text -> !text.isEmpty(), "it cannot be empty")
        .requiring(text -> !text.contains("\0"), "it cannot hold a NUL character");
  }

  private static Parameter<Map<String, String>> environment(
      Predicate<String> validName, String problem) {
    return new Parameter<>("environment", Type.map(Type.STRING), Parameters::entries)
        .requiring(entries -> entries.keySet().stream().allMatch(validName), problem)
        .requiring(
            entries -> entries.values().stream().noneMatch(text -> text.contains("\0")),
            "a value cannot hold a NUL character");
  }

  private static Map<String, String> entries(Value map) {
    Map<String, String> entries = new TreeMap<>();
    map.attributes()
        .forEach(
            (name, value) -> {
              if (!value.isNull()) {
                entries.put(name, value.asString());
              }
            });
    return Collections.unmodifiableMap(entries);
  }
}
