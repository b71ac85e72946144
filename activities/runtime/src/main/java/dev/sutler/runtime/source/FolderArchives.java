package dev.sutler.runtime.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.archive.ArchiveFormat;
import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.language.config.EphemeralInputs;
import dev.sutler.language.config.VariableInput;
import dev.sutler.runtime.table.Store;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.ObjIntConsumer;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Carries a user's folder to a shared worker: as a tar archive in the store, a chunk to a row. */
public final class FolderArchives {

  private static final int CHUNK = 1 << 20;
  private static final long LARGEST = 4L << 30;
  private static final int EXECUTABLE = 0100755;
  private static final int PLAIN = 0100644;

  private FolderArchives() {}

  /**
   * Archives the tree, and hands over each chunk with its number.
   *
   * @param excluded a folder that is never uploaded, though it may lie in the tree
   * @param credentials files that are never uploaded, under any name
   */
  public static void pack(
      SourceTree tree, Path excluded, List<Path> credentials, ObjIntConsumer<byte[]> chunks) {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(
            new BufferedOutputStream(chunksTo(chunks), CHUNK), UTF_8.name())) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      SortedMap<String, Path> entries = uploaded(tree, excluded);
      for (Path credential : credentials) {
        leaveOut(credential, entries);
      }
      if (entries.values().stream().mapToLong(file -> file.toFile().length()).sum() > LARGEST) {
        throw new NonRetryableException(
            "%s holds more than the 4 GiB that can be uploaded. Name what no step needs in .terraformignore."
                .formatted(tree.root()));
      }
      for (Map.Entry<String, Path> entry : entries.entrySet()) {
        add(tar, entry.getKey(), entry.getValue());
      }
    } catch (IOException e) {
      throw new NonRetryableException(
          "The folder %s cannot be uploaded: %s".formatted(tree.root(), e), e);
    }
  }

  /** What is uploaded of a tree, by path from its root. */
  private static SortedMap<String, Path> uploaded(SourceTree tree, Path excluded)
      throws IOException {
    SortedMap<String, Path> entries = tree.entries(excluded);
    // Their values travel sealed with the configuration, and would lie bare in the stack's
    // folder.
    for (VariableInput file : EphemeralInputs.automaticFiles(tree.folder())) {
      entries.remove(Path.of(tree.subfolder(), file.name()).toString());
    }
    return entries;
  }

  private static void leaveOut(Path file, SortedMap<String, Path> entries) throws IOException {
    if (Files.exists(file)) {
      for (Iterator<Path> others = entries.values().iterator(); others.hasNext(); ) {
        if (Files.isSameFile(file, others.next())) {
          others.remove();
        }
      }
    }
  }

  static void unpack(Store store, String runId, Path folder) throws IOException {
    ArchiveFormat.unpackOwnTar(chunksOf(store, runId), folder);
  }

  private static void add(TarArchiveOutputStream tar, String name, Path file) throws IOException {
    boolean folder = Files.isDirectory(file);
    TarArchiveEntry entry = new TarArchiveEntry(folder ? name + "/" : name);
    if (!folder) {
      entry.setSize(Files.size(file));
      entry.setMode(Files.isExecutable(file) ? EXECUTABLE : PLAIN);
    }
    tar.putArchiveEntry(entry);
    if (!folder) {
      Files.copy(file, tar);
    }
    tar.closeArchiveEntry();
  }

  private static OutputStream chunksTo(ObjIntConsumer<byte[]> chunks) {
    return new OutputStream() {
      private int number;

      @Override
      public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        chunks.accept(Arrays.copyOfRange(bytes, offset, offset + length), number++);
      }
    };
  }

  private static InputStream chunksOf(Store store, String runId) {
    return new InputStream() {
      private int number;
      private ByteArrayInputStream chunk = new ByteArrayInputStream(new byte[0]);

      @Override
      public int read() {
        return current().read();
      }

      @Override
      public int read(byte[] into, int offset, int length) {
        return current().read(into, offset, length);
      }

      private ByteArrayInputStream current() {
        if (chunk.available() == 0) {
          store
              .read(tables -> tables.documents().chunk(runId, number))
              .ifPresent(bytes -> chunk = new ByteArrayInputStream(bytes));
          number++;
        }
        return chunk;
      }
    };
  }
}
