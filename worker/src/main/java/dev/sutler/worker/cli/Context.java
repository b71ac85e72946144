package dev.sutler.worker.cli;

import dev.sutler.activities.control.Control;
import dev.sutler.activities.state.State;
import dev.sutler.activities.store.RunRecord;
import dev.sutler.activities.store.Store;
import dev.sutler.worker.local.LocalStack;
import dev.sutler.worker.progress.Messages;
import dev.sutler.worker.server.Stores;
import dev.sutler.worker.settings.Settings;
import dev.sutler.worker.terminal.Bookmark;
import dev.sutler.worker.terminal.Invocation;
import dev.sutler.worker.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a running command works with.
 *
 * @param folder the configuration's folder, which {@code -chdir} may have named
 * @param messages takes all that goes to standard output, if a run is shown with {@code -json}
 */
record Context(Invocation invocation, Path folder, Terminal terminal, @Nullable Messages messages) {
  private static final int LARGEST_FILE_BYTES = 256 << 20;

  Context(Invocation invocation, Path folder, Terminal terminal) {
    this(invocation, folder, terminal, null);
  }

  Map<String, String> environment() {
    return invocation.environment();
  }

  Settings settings() {
    return Settings.read(environment());
  }

  /** Who the user is, for the record. */
  String actor() {
    return environment().getOrDefault("USER", System.getProperty("user.name"));
  }

  /** The run that an earlier try at this command was about, if it has been queued. */
  Optional<RunRecord> earlierRun(Control control) {
    return invocation.bookmark().earlier().flatMap(place -> control.run(place.runId()));
  }

  /** Notes which run the command is about, before that can be started. */
  void beginWith(String runId) {
    invocation.bookmark().move(new Bookmark.Place(runId, Bookmark.Place.NOTHING_SHOWN), () -> {});
  }

  /** Opens the store, which needs no server. The caller closes it. */
  Store openStore() {
    return Stores.open(settings());
  }

  /** Like {@link #openStore}, behind the operations that commands need. */
  Control openControl() {
    return new Control(openStore());
  }

  State state(String stack) {
    try (Control control = openControl()) {
      return control.state(stack);
    }
  }

  /** Reads a file that the user named, relative to the folder. */
  byte[] read(String what, String name) {
    Path file = folder.resolve(name);
    try (InputStream content = Files.newInputStream(file)) {
      byte[] bytes = content.readNBytes(LARGEST_FILE_BYTES + 1);
      if (bytes.length > LARGEST_FILE_BYTES) {
        throw new CommandException("The %s %s is larger than 256 MiB.".formatted(what, file));
      }
      return bytes;
    } catch (NoSuchFileException e) {
      throw new CommandException("The %s %s does not exist.".formatted(what, file), e);
    } catch (IOException e) {
      throw new CommandException(
          "The %s %s cannot be read. Check that it is a file, and open to you."
              .formatted(what, file),
          e);
    }
  }

  /** Reads the standard input to its end. */
  byte[] readInput() {
    try {
      byte[] bytes = invocation.in().readNBytes(LARGEST_FILE_BYTES + 1);
      if (bytes.length > LARGEST_FILE_BYTES) {
        throw new CommandException("The standard input is larger than 256 MiB.");
      }
      return bytes;
    } catch (IOException e) {
      throw new CommandException("The standard input cannot be read. Name a file instead.", e);
    }
  }

  LocalStack localStack() {
    return new LocalStack(
        settings().home(),
        environment(),
        List.of(Main.class.getName(), "worker", WorkerCommand.HOSTING),
        terminal::notice);
  }
}
