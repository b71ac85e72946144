package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.ShellText.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/** Sends a whole folder as one stream: an archive or, to a host with no tar, a script. */
final class FolderStream {

  private interface Format {
    void add(String name, Source source, int mode) throws IOException, BadStepException;

    /** Adds the file by which the host knows that nothing is missing. */
    void complete() throws IOException;
  }

  private FolderStream() {}

  /**
   * @param offer what the host said: the format it takes, its umask and its time
   * @param fileMode the mode for every file; null for the usual one with the source's execute bits
   */
  static void send(Source folder, String offer, @Nullable Integer fileMode, OutputStream out)
      throws IOException, BadStepException {
    String[] words = offer.split(" ", -1);
    if (!offer.matches("\\w+ [0-7]{1,4} \\d{1,12}")) {
      throw new BadStepException("the host's umask or date command gave an unexpected answer");
    }
    Format format =
        words[0].equals("tar") ? new Archive(out, Long.parseLong(words[2])) : new Commands(out);
    add(format, "tree", folder, Integer.parseInt(words[1], 8), fileMode);
    format.complete();
  }

  private static void add(
      Format format, String name, Source source, int umask, @Nullable Integer fileMode)
      throws IOException, BadStepException {
    if (source.folder()) {
      format.add(name, source, 0755 & ~umask);
      for (Source child : source.children()) {
        add(format, name + "/" + child.path().getFileName(), child, umask, fileMode);
      }
    } else {
      format.add(
          name, source, fileMode != null ? fileMode : (0644 | source.executeBits()) & ~umask);
    }
  }

  private static final class Archive implements Format {
    private final TarArchiveOutputStream tar;
    private final FileTime now;

    Archive(OutputStream out, long hostSeconds) {
      tar = new TarArchiveOutputStream(out, UTF_8.name());
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
      now = FileTime.from(hostSeconds, TimeUnit.SECONDS);
    }

    @Override
    public void add(String name, Source source, int mode) throws IOException, BadStepException {
      if (source.link()) {
        TarArchiveEntry link = entry(name, TarConstants.LF_SYMLINK, mode);
        link.setLinkName(source.linkTarget());
        tar.putArchiveEntry(link);
      } else if (source.folder()) {
        tar.putArchiveEntry(entry(name + "/", TarConstants.LF_DIR, mode));
      } else {
        TarArchiveEntry file = entry(name, TarConstants.LF_NORMAL, mode);
        file.setSize(source.size());
        tar.putArchiveEntry(file);
        source.read(tar::write);
      }
      tar.closeArchiveEntry();
    }

    @Override
    public void complete() throws IOException {
      tar.putArchiveEntry(entry("complete", TarConstants.LF_NORMAL, 0600));
      tar.closeArchiveEntry();
      tar.finish();
    }

    private TarArchiveEntry entry(String name, byte type, int mode) {
      TarArchiveEntry entry = new TarArchiveEntry(name, type);
      entry.setMode(mode);
      entry.setModTime(now);
      entry.setNames("", "");
      return entry;
    }
  }

  private record Commands(OutputStream out) implements Format {
    @Override
    public void add(String name, Source source, int mode) throws IOException, BadStepException {
      if (source.link()) {
        write("ln -s -- " + quote(source.linkTarget()) + " " + quote(name));
      } else if (source.folder()) {
        write("mkdir -m %o %s".formatted(mode, quote(name)));
      } else {
        write("exec 4>%s; chmod %o %1$s".formatted(quote(name), mode));
        source.read(piece -> write(ShellText.print(piece) + " >&4 || exit"));
      }
    }

    @Override
    public void complete() throws IOException {
      write("true >complete");
    }

    private void write(String command) throws IOException {
      out.write((command + "\n").getBytes(UTF_8));
    }
  }
}
