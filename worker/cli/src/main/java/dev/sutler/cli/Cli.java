package dev.sutler.cli;

import dev.sutler.base.file.Umask;
import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.ErrorPrinter;
import dev.sutler.cli.command.ServerLocator;
import dev.sutler.cli.progress.JsonMessages;
import dev.sutler.cli.run.RunCommand;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.LogPosition;
import dev.sutler.cli.terminal.Terminal;
import dev.sutler.cli.terminal.Tty;
import dev.sutler.server.ConfiguredServices;
import dev.sutler.server.ServiceOpener;
import java.io.File;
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
  private final ServiceOpener services;
  private Terminal terminal;
  private @Nullable CommandContext context;

  private Cli(Invocation invocation, ServiceOpener services) {
    this.services = services;
    this.invocation = invocation;
    this.terminal = new Terminal(invocation, false);
  }

  /**
   * Returns the exit status. Every failure is reported, on the error stream or as a JSON message.
   */
  public static int run(Invocation invocation) {
    return run(invocation, ConfiguredServices::open);
  }

  private static int run(Invocation invocation, ServiceOpener services) {
    Cli cli = new Cli(invocation, services);
    try {
      return cli.dispatch();
    } catch (Tty.OutOfReach e) {
      throw e;
    } catch (RuntimeException e) {
      JsonMessages messages =
          cli.context != null
              ? cli.context.messages()
              : cli.seemsToWantMessages() ? cli.messages() : null;
      if (messages == null) {
        ErrorPrinter.report(e, invocation, cli.terminal);
      } else {
        ErrorPrinter.report(e, invocation, messages);
      }
      return CliCommand.FAILURE;
    }
  }

  /**
   * Like {@link #run}, inside the local worker; empty if the command needs a process of its own.
   */
  static OptionalInt runInDaemon(Invocation invocation, ServiceOpener services) {
    Optional<Verb> verb = Verb.startOf(afterChdir(invocation));
    CommandContext context =
        new CommandContext(
            invocation, invocation.folder(), new Terminal(invocation, false), null, services);
    boolean inDaemon =
        verb.filter(Verb::canRunInDaemon).isPresent()
            // A plan file or a module would get the umask of the worker.
            && Umask.foreignIn(invocation.environment()).isEmpty()
            // A pushed state is to be judged by the worker's heap.
            && (verb.equals(Optional.of(Verb.STATE_PUSH)) || !namesLargeFile(invocation))
            && ServerLocator.areAllLocalAndUp(context);
    try {
      return inDaemon ? OptionalInt.of(run(invocation, services)) : OptionalInt.empty();
    } catch (Tty.OutOfReach e) {
      return OptionalInt.empty();
    }
  }

  private static boolean namesLargeFile(Invocation invocation) {
    File folder = invocation.folder().toFile();
    for (String word : invocation.arguments()) {
      String name = word.startsWith("-") ? word.substring(word.indexOf('=') + 1) : word;
      File file = name.startsWith("/") ? new File(name) : new File(folder, name);
      if (Flags.nameOf(Flags.withOneDash(word)).equals(CHDIR)) {
        folder = file;
      } else if (file.length() > LogPosition.LARGEST_DAEMON_INPUT) {
        return true;
      }
    }
    return false;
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
        && Verb.startOf(words).filter(verb -> verb.newAction().canPrintMessages()).isPresent();
  }

  private JsonMessages messages() {
    boolean introduced =
        invocation
            .logPosition()
            .earlier()
            .filter(place -> place.position() != LogPosition.Place.NOTHING_SHOWN)
            .isPresent();
    return new JsonMessages(terminal::json, VersionCommand.version(), introduced);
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
        terminal.line(Usage.all());
        return arguments.isEmpty() ? CliCommand.FAILURE : CliCommand.SUCCESS;
      }
      arguments.remove(0);
      arguments.add("-help");
    }
    Optional<Subcommand> verb = Subcommand.startOf(arguments);
    if (verb.isEmpty()) {
      return describeGroup(arguments);
    }
    return run(verb.get(), arguments.subList(verb.get().words().size(), arguments.size()), folder);
  }

  private int run(Subcommand verb, List<String> arguments, Path folder) {
    CliCommand action = verb.newAction();
    Flags flags = new Flags(verb, action);
    flags.read(arguments, invocation.environment());
    if (action.help) {
      terminal.line(flags.help());
      return CliCommand.SUCCESS;
    }
    terminal = new Terminal(invocation, !action.noColour, action.compactWarnings);
    context =
        new CommandContext(
            invocation, folder, terminal, action.printsMessages() ? messages() : null, services);
    if (action instanceof RunCommand) {
      pointToLogs();
    }
    try (CommandContext running = context) {
      if (verb instanceof Verb known) {
        RemoteRules.check(known, running);
      }
      return action.run(running);
    }
  }

  private void pointToLogs() {
    String level = invocation.environment().getOrDefault("TF_LOG", "");
    if (!level.isEmpty() && !level.equalsIgnoreCase("off")) {
      terminal.notice(
          "TF_LOG is set, but Sutler writes no such log. `sutler logs` shows a run's, and the worker keeps its own.");
    }
  }

  private int describeGroup(List<String> arguments) {
    boolean asked = HELP.contains(first(arguments.subList(1, arguments.size())));
    terminal.line(
        Usage.ofGroup(arguments.get(0))
            .filter(help -> asked)
            .orElseThrow(() -> Usage.noSuchCommand(arguments)));
    return CliCommand.SUCCESS;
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
