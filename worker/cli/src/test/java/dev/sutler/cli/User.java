package dev.sutler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.sutler.cli.daemon.DaemonClient;
import dev.sutler.cli.terminal.Invocation;
import dev.sutler.cli.terminal.Keyboard;
import dev.sutler.cli.terminal.LogPosition;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Somebody who types commands in a folder. They run in the test's own JVM, or in the local worker
 * once that is up.
 */
public final class User {
  private static final Duration LIMIT = Duration.ofMinutes(4);

  public final Path folder;
  final Map<String, String> environment;

  public User(Path folder, Map<String, String> environment) {
    this.folder = folder;
    this.environment = new HashMap<>(environment);
  }

  public void write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs the words of the line, with the input closed. */
  public Ended run(String line) {
    return answer("", line);
  }

  Ended answer(String typed, String line) {
    return start(new ByteArrayInputStream(typed.getBytes(UTF_8)), line).finish();
  }

  Running start(InputStream in, String line) {
    return new Running(in, line.isEmpty() ? List.of() : List.of(line.split(" ")));
  }

  public record Ended(int status, String out, String err) {}

  final class Running {
    final Keyboard keyboard = new Keyboard();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Integer> status;

    private Running(InputStream in, List<String> arguments) {
      Invocation invocation =
          new Invocation(
              arguments, folder, environment, in, out, err, false, keyboard, LogPosition.NONE);
      status =
          CompletableFuture.supplyAsync(
              () -> DaemonClient.run(invocation, Cli::run), work -> new Thread(work).start());
    }

    Running awaitText(String text) {
      await()
          .atMost(LIMIT)
          .until(() -> out.toString(UTF_8) + err.toString(UTF_8), all -> all.contains(text));
      return this;
    }

    Ended finish() {
      int code = status.orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS).join();
      return new Ended(code, out.toString(UTF_8), err.toString(UTF_8));
    }
  }
}
