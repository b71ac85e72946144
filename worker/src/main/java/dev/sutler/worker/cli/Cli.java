package dev.sutler.worker.cli;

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

/** Runs one command line. Any number may run at once in one JVM. */
public final class Cli {
  private static final String CHDIR = "-chdir";
  private static final Set<String> HELP = Set.of("-help", "-h", "help");
  private static final Set<String> VERSION = Set.of("-version", "-v");

  private final Invocation invocation;
  private Terminal terminal;

  private Cli(Invocation invocation) {
    this.invocation = invocation;
    this.terminal = new Terminal(invocation, false);
  }

  /** Returns the exit status. Every failure is reported on the invocation's error stream. */
  public static int run(Invocation invocation) {
    Cli cli = new Cli(invocation);
    try {
      return cli.dispatch();
    } catch (Tty.OutOfReach e) {
      throw e;
    } catch (RuntimeException e) {
      Failures.report(e, invocation, cli.terminal);
      return Action.FAILURE;
    }
  }

  /**
   * Like {@link #run}, inside the local worker; empty if the command needs a process of its own.
   */
  static OptionalInt runIfHostable(Invocation invocation) {
    List<String> words =
        invocation.arguments().stream()
            .dropWhile(word -> Flags.nameOf(Flags.withOneDash(word)).equals(CHDIR))
            .toList();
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
    return action.run(new Context(invocation, folder, terminal));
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
