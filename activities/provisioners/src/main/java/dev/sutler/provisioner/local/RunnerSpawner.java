package dev.sutler.provisioner.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.protocol.ScriptResources;
import dev.sutler.provisioner.transport.BackgroundThreads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Starts runners through {@code spawn.pl}, of which a worker has one. Java cannot give a process a
 * session of its own, and starting programs that can costs as much as a short command does. Safe
 * for many threads.
 */
final class RunnerSpawner {
  private static @Nullable RunnerSpawner current;

  private final Process process;
  private final Map<Long, CompletableFuture<End>> runners = new ConcurrentHashMap<>();
  private long started;
  private volatile boolean gone;

  /** What became of a runner. */
  enum End {
    ENDED,
    /** It could not make its claim. */
    REFUSED,
    /** It could not be started, or the spawner is gone. Whether it runs shows in its claim. */
    FAILED
  }

  private RunnerSpawner(Process process) {
    this.process = process;
  }

  /** The worker's spawner, which is started if there is none or it has been killed. */
  static synchronized RunnerSpawner get() throws IOException {
    if (current == null || current.gone) {
      Process process =
          LocalShell.builder("/usr/bin/perl", "-e", ScriptResources.load("plain.pl", "spawn.pl"))
              .start();
      if (!"ready".equals(process.inputReader().readLine())) {
        process.destroyForcibly();
        throw new IOException("the worker cannot start Perl");
      }
      current = new RunnerSpawner(process);
      BackgroundThreads.run(current::listen);
    }
    return current;
  }

  /** Takes the text of a runner, or the arguments of a {@link PlainCommand}. */
  synchronized CompletableFuture<End> start(List<String> fields) throws IOException {
    CompletableFuture<End> end = new CompletableFuture<>();
    runners.put(++started, end);
    byte[] text = String.join("\0", fields).getBytes(UTF_8);
    OutputStream requests = process.getOutputStream();
    requests.write((started + " " + text.length + "\n").getBytes(UTF_8));
    requests.write(text);
    requests.flush();
    return gone ? CompletableFuture.completedFuture(End.FAILED) : end;
  }

  private void listen() {
    try (BufferedReader answers = process.inputReader()) {
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        String[] words = line.split(" ", -1);
        CompletableFuture<End> end = runners.remove(Long.valueOf(words[0]));
        if (end != null) {
          end.complete(End.valueOf(words[1].toUpperCase(Locale.ROOT)));
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      // It is replaced, as if it had ended.
      process.destroyForcibly();
    } finally {
      gone = true;
      runners.values().forEach(end -> end.complete(End.FAILED));
    }
  }
}
