package dev.sutler.activities.provision.windows;

import static dev.sutler.activities.provision.windows.PowerShell.words;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.sutler.activities.provision.BadStepException;
import dev.sutler.activities.provision.Dialect;
import dev.sutler.activities.provision.Parcel;
import dev.sutler.activities.provision.Source;
import dev.sutler.activities.step.WinRmConnection;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * An upload as the lines that {@code upload.ps1} takes. It lands where Terraform's does, which
 * follows the rules of scp over SSH, and other rules over WinRM.
 */
final class WindowsTransfer implements Dialect.Transfer {
  /** As text, such a piece stays under the size at which .NET is slow to free a string. */
  private static final int PIECE = 24 * 1024;

  /** What Windows refuses, or takes for a path, a device, a hidden stream or another name. */
  private static final Pattern UNFIT_NAME =
      Pattern.compile(
          "(?is).*[\\x00-\\x1f\\\\:*?\"<>|].*|.*[. ]|(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9])(\\..*)?");

  private final String attemptId;
  private final Parcel parcel;
  private final boolean winRm;

  WindowsTransfer(String attemptId, Parcel parcel) throws BadStepException {
    if (parcel.upload().mode() != null) {
      throw new BadStepException("mode is not supported on Windows hosts; use icacls in a step");
    }
    this.attemptId = attemptId;
    this.parcel = parcel;
    this.winRm = parcel.upload().connection() instanceof WinRmConnection;
  }

  @Override
  public String receiving(boolean overdue) {
    return words(
        "Receive-Upload", attemptId, parcel.target(), winRm ? "" : parcel.name(), winRm, overdue);
  }

  @Override
  public void send(String offer, OutputStream out) throws IOException, BadStepException {
    Source folder = parcel.folder();
    if (folder == null) {
      line(out, "f" + words(""));
      parcel.read(piece -> data(out, piece));
    } else {
      sendFolder(out, "", folder);
    }
    line(out, "end");
    out.flush();
  }

  /** Over WinRM a folder is made only for a file that goes in it. */
  private void sendFolder(OutputStream out, String path, Source folder)
      throws IOException, BadStepException {
    if (!winRm) {
      line(out, "d" + words(path));
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Source entry : folder.children()) {
      String name = entry.path().getFileName().toString();
      if (UNFIT_NAME.matcher(name).matches()) {
        throw new BadStepException("Windows does not allow the name of " + entry.path());
      }
      if (!names.add(name)) {
        throw new BadStepException(
            entry.path() + " differs from another name only in case, which Windows ignores");
      }
      Source child = entry.followed();
      if (child.folder()) {
        sendFolder(out, path + "/" + name, child);
      } else if (!(winRm && name.equals(".DS_Store"))) {
        line(out, "f" + words(path + "/" + name));
        child.read(piece -> data(out, piece));
      }
    }
  }

  private static void data(OutputStream out, byte[] bytes) throws IOException {
    for (int start = 0; start < bytes.length; start += PIECE) {
      byte[] piece = Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + PIECE));
      line(out, "+" + Base64.getEncoder().encodeToString(piece));
    }
  }

  private static void line(OutputStream out, String text) throws IOException {
    out.write((":" + text + "\n").getBytes(US_ASCII));
  }
}
