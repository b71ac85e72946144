package dev.sutler.provisioner.posix;

import static dev.sutler.provisioner.protocol.ShellText.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.provisioner.attempt.BadStepException;
import dev.sutler.provisioner.protocol.HostMessage;
import dev.sutler.provisioner.protocol.ShellText;
import dev.sutler.provisioner.upload.UploadSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/** Sends a whole folder as one stream: an archive or, to a host with no tar, a script. */
public final class FolderStream {

  private interface Format {
    void add(String name, UploadSource source, int mode) throws IOException, BadStepException;

    /** Adds the file by which the host knows that nothing is missing. */
    void complete() throws IOException;
  }

  private FolderStream() {}

  /**
   * @param wanted null if what the host said could not be read
   * @param fileMode the mode for every file; null for the usual one with the source's execute bits
   */
  public static void send(
      UploadSource folder,
      HostMessage.@Nullable FolderFormat wanted,
      @Nullable Integer fileMode,
      OutputStream out)
      throws IOException, BadStepException {
    if (wanted == null) {
      throw new BadStepException("the host's umask or date command gave an unexpected answer");
    }
    Format format = wanted.tar() ? new Archive(out, wanted.hostSeconds()) : new Commands(out);
    add(format, "tree", folder, wanted.umask(), fileMode);
    format.complete();
  }

  private static void add(
      Format format, String name, UploadSource source, int umask, @Nullable Integer fileMode)
      throws IOException, BadStepException {
    if (source.folder()) {
      format.add(name, source, 0755 & ~umask);
      for (UploadSource child : source.children()) {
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
    public void add(String name, UploadSource source, int mode)
        throws IOException, BadStepException {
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
    public void add(String name, UploadSource source, int mode)
        throws IOException, BadStepException {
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
