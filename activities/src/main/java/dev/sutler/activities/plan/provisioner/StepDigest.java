package dev.sutler.activities.plan.provisioner;

import dev.sutler.activities.state.Digest;
import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Content;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Hashes what a step does, the files that it reads included. How it logs in, how long it waits and
 * how often it tries stay out: changing those is no reason to run it again.
 */
public final class StepDigest {
  /** A larger file counts by its size alone, so that no upload is read twice. */
  private static final long LARGEST_READ = 16L << 20;

  private final Digest digest = new Digest();
  private final Path folder;

  private StepDigest(Path folder) {
    this.folder = folder;
  }

  /** The digest of an action whose relative paths start at {@code folder}. */
  public static String of(Action action, Path folder) {
    StepDigest step = new StepDigest(folder);
    step.add(action);
    return step.digest.finish();
  }

  private void add(Action action) {
    digest.add(action.provisioner());
    if (action instanceof Action.Remote remote) {
      digest.add(
          remote.connection().host(), remote.connection().port(), remote.connection().user());
    }
    if (action instanceof Action.LocalExec local) {
      digest.add(
          local.command(),
          Objects.requireNonNullElse(local.workingDirectory(), ""),
          local.interpreter().size());
      local.interpreter().forEach(digest::add);
      local.environment().forEach(digest::add);
    } else if (action instanceof Action.RemoteExec remote) {
      digest.add(remote.pty(), remote.reboot(), remote.scripts().size());
      remote.scripts().forEach(this::add);
      remote.environment().forEach(digest::add);
    } else if (action instanceof Action.Upload upload) {
      digest.add(upload.destination(), String.valueOf(upload.mode()));
      add(upload.source());
    }
  }

  private void add(Content content) {
    if (content instanceof Content.Text text) {
      digest.add("text", text.text());
    } else if (content instanceof Content.LocalPath local) {
      digest.add("path", local.path());
      try {
        addTree(folder.resolve(local.path()).toRealPath());
      } catch (IOException | UncheckedIOException | InvalidPathException e) {
        // Running the step reports this properly.
        digest.add("unreadable");
      }
    }
  }

  private void addTree(Path root) throws IOException {
    try (Stream<Path> tree = Files.walk(root)) {
      for (Path file : tree.filter(Files::isRegularFile).sorted().toList()) {
        digest.add(root.relativize(file), Files.size(file));
        if (Files.size(file) <= LARGEST_READ) {
          digest.addContents(file);
        }
      }
    }
  }
}
