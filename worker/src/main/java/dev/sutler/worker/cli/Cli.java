package dev.sutler.worker.cli;

import dev.sutler.worker.progress.Messages;
import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.worker.terminal.Invocation;
import dev.sutler.worker.terminal.Terminal;
import dev.sutler.worker.terminal.Tty;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs one command line. Any number may run at once in one JVM. */
public final class Cli {
  private static final String CHDIR = "-chdir";
  private static final Set<String> HELP = Set.of("-help", "-h", "help");
  private static final Set<String> VERSION = Set.of("-version", "-v");

  private final Invocation invocation;
  private Terminal terminal;
  private @Nullable Context context;

  private Cli(Invocation invocation) {
    this.invocation = invocation;
    this.terminal = new Terminal(invocation, false);
  }

  /**
   * Returns the exit status. Every failure is reported, on the error stream or as a JSON message.
   */
  public static int run(Invocation invocation) {
    Cli cli = new Cli(invocation);
    try {
      return cli.dispatch();
    } catch (Tty.OutOfReach e) {
      throw e;
    } catch (RuntimeException e) {
      Messages messages =
          cli.context != null
              ? cli.context.messages()
              : cli.seemsToWantMessages() ? cli.messages() : null;
      if (messages == null) {
        Failures.report(e, invocation, cli.terminal);
      } else {
        Failures.report(e, invocation, messages);
      }
      return Action.FAILURE;
    }
  }

  /**
   * Like {@link #run}, inside the local worker; empty if the command needs a process of its own.
   */
  static OptionalInt runIfHostable(Invocation invocation) {
    List<String> words = afterChdir(invocation);
    Context context = new Context(invocation, invocation.folder(), new Terminal(invocation, false));
    boolean hostable =
        Verb.startOf(words).filter(Verb::canBeHosted).isPresent()
            && Servers.areAllLocalAndUp(context);
    try {
      return hostable ? OptionalInt.of(run(invocation)) : OptionalInt.empty();
    } catch (Tty.OutOfReach e) {
      return OptionalInt.empty();
    }
  }

  private static List<String> afterChdir(Invocation invocation) {
    return invocation.arguments().stream()
        .dropWhile(word -> Flags.nameOf(Flags.withOneDash(word)).equals(CHDIR))
        .toList();
  }

  /** For a command line that could not be read. */
  private boolean seemsToWantMessages() {
    List<String> words = afterChdir(invocation);
    return words.stream().anyMatch(word -> word.matches("--?json(=true)?"))
        && Verb.startOf(words).filter(verb -> verb.newAction() instanceof RunAction).isPresent();
  }

  private Messages messages() {
    boolean introduced =
        invocation
            .bookmark()
            .earlier()
            .filter(place -> place.position() != Bookmark.Place.NOTHING_SHOWN)
            .isPresent();
    return new Messages(terminal::json, VersionCommand.version(), introduced);
  }

  private int dispatch() {
    List<String> arguments = new ArrayList<>(invocation.arguments());
    Path folder = invocation.folder();
    while (Flags.nameOf(first(arguments)).equals(CHDIR)) {
      folder = folderNamedBy(Flags.withOneDash(arguments.remove(0)));
    }
    if (VERSION.contains(first(arguments))) {
      arguments.set(0, Verb.VERSION.toString());
    } else if (arguments.isEmpty() || HELP.contains(first(arguments))) {
      if (arguments.size() <= 1) {
        terminal.line(Overview.all());
        return arguments.isEmpty() ? Action.FAILURE : Action.SUCCESS;
      }
      arguments.remove(0);
      arguments.add("-help");
    }
    Optional<Verb> verb = Verb.startOf(arguments);
    if (verb.isEmpty()) {
      return describeGroup(arguments);
    }
    return run(verb.get(), arguments.subList(verb.get().words().size(), arguments.size()), folder);
  }

  private int run(Verb verb, List<String> arguments, Path folder) {
    Action action = verb.newAction();
    Flags flags = new Flags(verb, action);
    flags.read(arguments, invocation.environment());
    if (action.help) {
      terminal.line(flags.help());
      return Action.SUCCESS;
    }
    terminal = new Terminal(invocation, !action.noColour);
    boolean json = action instanceof RunAction showing && showing.json;
    context = new Context(invocation, folder, terminal, json ? messages() : null);
    return action.run(context);
  }

  private int describeGroup(List<String> arguments) {
    boolean asked = HELP.contains(first(arguments.subList(1, arguments.size())));
    terminal.line(
        Overview.ofGroup(arguments.get(0))
            .filter(help -> asked)
            .orElseThrow(() -> Overview.noSuchCommand(arguments)));
    return Action.SUCCESS;
  }

  private Path folderNamedBy(String flag) {
    if (flag.length() <= CHDIR.length() + 1) {
      throw new CommandException("-chdir needs a folder after an equals sign: -chdir=DIR.");
    }
    Path folder = invocation.folder().resolve(flag.substring(CHDIR.length() + 1));
    if (!Files.isDirectory(folder)) {
      throw new CommandException("-chdir names %s, which is not a folder.".formatted(folder));
    }
    try {
      return folder.toRealPath();
    } catch (IOException e) {
      throw new CommandException("-chdir names %s, which cannot be opened.".formatted(folder), e);
    }
  }

  private static String first(List<String> arguments) {
    return arguments.isEmpty() ? "" : Flags.withOneDash(arguments.get(0));
  }
}
