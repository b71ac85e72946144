package dev.sutler.base.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The kinds of archive that can be unpacked. */
public enum ArchiveFormat {
  ZIP("zip"),
  TAR("tar"),
  TAR_GZIP("tar\\.gz|tgz"),
  TAR_BZIP2("tar\\.bz2|tar\\.tbz2|tbz2"),
  TAR_XZ("tar\\.xz|txz");

  private static final int MOST_ENTRIES = 200_000;
  private static final int XZ_MEMORY_KIB = 128 << 10;

  private final String extensions;

  ArchiveFormat(String extensions) {
    this.extensions = extensions;
  }

  /** The format that a file's name ends in, or that a bare extension names. */
  public static Optional<ArchiveFormat> of(String name) {
    return Arrays.stream(values())
        .filter(format -> name.matches("(.*\\.)?(" + format.extensions + ")"))
        .findFirst();
  }

  /**
   * Unpacks into an empty folder, which the caller removes after a failure.
   *
   * @param largest the most bytes that the files may hold together
   * @throws NonRetryableException if the archive is damaged or too large, or a path or link leads
   *     out
   */
  public void unpack(Path archive, Path folder, long largest) {
    try {
      Extraction extraction = new Extraction(folder, largest, MOST_ENTRIES);
      if (this == ZIP) {
        unzip(archive, extraction);
      } else {
        try (InputStream file = new BufferedInputStream(Files.newInputStream(archive))) {
          untar(decompress(file), extraction);
        }
      }
      extraction.finish();
    } catch (IOException | IllegalArgumentException e) {
      throw new NonRetryableException("The archive cannot be unpacked: " + e.getMessage(), e);
    }
  }

  /** Unpacks a tar stream that Sutler wrote, and so has limited already, into an empty folder. */
  public static void unpackOwnTar(InputStream tar, Path folder) throws IOException {
    Extraction extraction = new Extraction(folder, Long.MAX_VALUE, Integer.MAX_VALUE);
    untar(tar, extraction);
    extraction.finish();
  }

  private static void unzip(Path archive, Extraction extraction) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        try (InputStream content = zip.getInputStream(entry)) {
          if (entry.isDirectory()) {
            extraction.folder(entry.getName());
          } else if (entry.isUnixSymlink()) {
            extraction.link(entry.getName(), new String(content.readNBytes(4096), UTF_8));
          } else {
            extraction.file(entry.getName(), content, entry.getUnixMode());
          }
        }
      }
    }
  }

  private static void untar(InputStream content, Extraction extraction) throws IOException {
    try (TarArchiveInputStream tar = new TarArchiveInputStream(content, UTF_8.name())) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isDirectory()) {
          extraction.folder(entry.getName());
        } else if (entry.isSymbolicLink()) {
          extraction.link(entry.getName(), entry.getLinkName());
        } else if (entry.isLink()) {
          extraction.copy(entry.getName(), entry.getLinkName(), entry.getMode());
        } else {
          extraction.file(entry.getName(), tar, entry.getMode());
        }
      }
    }
  }

  private InputStream decompress(InputStream file) throws IOException {
    return switch (this) {
      case TAR_GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(file)
              .setDecompressConcatenated(true)
              .get();
      case TAR_BZIP2 -> new BZip2CompressorInputStream(file, true);
      case TAR_XZ -> new XZInputStream(file, XZ_MEMORY_KIB);
      case TAR, ZIP -> file;
    };
  }
}
