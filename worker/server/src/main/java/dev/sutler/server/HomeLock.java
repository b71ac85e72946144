package dev.sutler.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.server.settings.Home;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker's hold on its home. One worker at a time may use a home, since the stacks' folders and
 * the local commands that are running belong to it.
 *
 * @param id stays the same for as long as the home exists
 */
record HomeLock(String id, FileChannel lock) implements AutoCloseable {

  private static final Logger LOG = LoggerFactory.getLogger(HomeLock.class);

  /** Blocks while another worker has the home. */
  static HomeLock take(Home home) {
    Path file = fileIn(home);
    try {
      FileChannel channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        LOG.warn(
            "Waiting for the worker that uses {} to stop. Each worker needs a SUTLER_HOME of its own.",
            home.root());
        channel.lock();
      }
      if (channel.size() == 0) {
        channel.write(
            ByteBuffer.wrap(UUID.randomUUID().toString().substring(0, 13).getBytes(UTF_8)));
        channel.force(true);
      }
      // Through the same channel: closing any other on this file would drop the lock.
      ByteBuffer id = ByteBuffer.allocate((int) channel.size());
      channel.read(id, 0);
      return new HomeLock(new String(id.array(), UTF_8), channel);
    } catch (IOException e) {
      throw new NonRetryableException("The worker cannot lock %s: %s".formatted(file, e), e);
    }
  }

  /** Does the work while no worker has the home, or returns nothing if one has. */
  static <T> Optional<T> whileFree(Home home, Supplier<T> work) {
    Path file = fileIn(home);
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      return channel.tryLock() == null ? Optional.empty() : Optional.of(work.get());
    } catch (IOException e) {
      throw new NonRetryableException("%s cannot be locked: %s".formatted(file, e), e);
    }
  }

  private static Path fileIn(Home home) {
    return home.root().resolve("worker.id");
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      LOG.debug("The lock goes when this process does.", e);
    }
  }
}
