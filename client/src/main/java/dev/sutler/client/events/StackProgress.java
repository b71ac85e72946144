package dev.sutler.client.events;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sutler.schemas.Event;
import dev.sutler.schemas.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far a subscriber has come in each stack, kept apart from Kafka. Once Kafka has lost its data,
 * this tells the events that are sent again from those that are new. Safe for many threads.
 */
final class StackProgress {
  private static final Logger LOG = LoggerFactory.getLogger(StackProgress.class);
  private static final ObjectMapper JSON = Json.newMapper();

  /** With the time, as sequences begin again at 1 when a store is replaced. */
  record Latest(long sequence, long epochMillis) {}

  record Saved(
      String topicId,
      boolean lost,
      long sinceMillis,
      Map<String, Latest> stacks,
      Map<String, Latest> atLoss,
      Set<String> setAside) {}

  private final Map<String, Latest> stacks = new TreeMap<>();

  /**
   * The stacks as they stood at the latest loss. Later events do not move it: a batch that was on
   * its way at the loss can reach the new topic before the older events that are sent again.
   */
  private Map<String, Latest> atLoss = Map.of();

  /** The ids of events that were set aside in Kafka, and so are lost with it. */
  private final Set<String> setAside = new TreeSet<>();

  private final @Nullable Path file;
  private @Nullable String topicId;
  private boolean lost;
  private long sinceMillis;
  private boolean changed;
  private boolean begun;

  /** Takes the time before which events are not wanted, unless the file has its own. */
  StackProgress(@Nullable Path file, Instant since) {
    this.file = file;
    this.sinceMillis = since.toEpochMilli();
    if (file != null && Files.exists(file)) {
      try {
        Saved saved = JSON.readValue(file.toFile(), Saved.class);
        stacks.putAll(saved.stacks());
        atLoss = Map.copyOf(saved.atLoss());
        setAside.addAll(saved.setAside());
        topicId = saved.topicId();
        lost = saved.lost();
        begun = true;
        sinceMillis = saved.sinceMillis();
      } catch (IOException | RuntimeException e) {
        LOG.warn("{} cannot be read, and is begun anew: {}", file, e.toString());
      }
    }
  }

  /** Notes the topic that is now read. */
  synchronized void follow(String id) {
    if (topicId != null && !topicId.equals(id)) {
      noteLoss();
    }
    changed |= !id.equals(topicId);
    topicId = id;
  }

  synchronized boolean hasSeenLoss() {
    return lost;
  }

  synchronized void noteLoss() {
    lost = true;
    atLoss = Map.copyOf(stacks);
    changed = true;
  }

  /** For a sign of loss that a subscriber which has had nothing yet must not act on. */
  synchronized void noteLossUnlessNew() {
    if (begun) {
      noteLoss();
    }
  }

  synchronized void add(Event event, boolean wasSetAside) {
    begun = true;
    changed = true;
    boolean again = setAside.remove(event.id());
    if (wasSetAside) {
      setAside.add(event.id());
    }
    if (again) {
      return;
    }
    Latest before = stacks.get(event.origin().stack());
    // Workers' clocks differ, so a later event may have an earlier time.
    long time = Math.max(event.time().toEpochMilli(), before == null ? 0 : before.epochMillis());
    stacks.put(event.origin().stack(), new Latest(event.origin().sequence(), time));
  }

  /** Never before a loss: whoever resets a group's offsets wants the events again. */
  synchronized boolean isResent(Event event) {
    Latest latest = atLoss.get(event.origin().stack());
    long time = event.time().toEpochMilli();
    return lost
        && !setAside.contains(event.id())
        && (latest == null
            ? time < sinceMillis
            : event.origin().sequence() <= latest.sequence() && time <= latest.epochMillis());
  }

  synchronized void save() {
    if (file == null || topicId == null || !changed) {
      return;
    }
    changed = false;
    try {
      Path folder = file.toAbsolutePath().resolve("..").normalize();
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        // This may be what makes Sutler's home, which is its owner's alone.
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder);
      }
      Path draft = folder.resolve(file.getFileName() + "." + ProcessHandle.current().pid());
      JSON.writeValue(
          draft.toFile(), new Saved(topicId, lost, sinceMillis, stacks, atLoss, setAside));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      LOG.warn("{} cannot be written: {}", file, e.toString());
    }
  }
}
