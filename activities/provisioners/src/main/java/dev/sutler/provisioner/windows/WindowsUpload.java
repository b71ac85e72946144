package dev.sutler.provisioner.windows;

import dev.sutler.base.step.WinRmConnection;
import dev.sutler.provisioner.attempt.BadStepException;
import dev.sutler.provisioner.protocol.PowerShellEncoder;
import dev.sutler.provisioner.upload.UploadPayload;
import dev.sutler.provisioner.upload.UploadSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * An upload as the lines that {@code upload.ps1} takes. It lands where Terraform's does, which
 * follows the rules of scp over SSH, and other rules over WinRM.
 */
final class WindowsUpload {
  /** What Windows refuses, or takes for a path, a device, a hidden stream or another name. */
  private static final Pattern UNFIT_NAME =
      Pattern.compile(
          "(?is).*[\\x00-\\x1f\\\\:*?\"<>|].*|.*[. ]|(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9])(\\..*)?");

  private final UploadPayload payload;
  private final PowerShellEncoder.UploadWriter out;
  private final boolean winRm;

  WindowsUpload(UploadPayload payload, OutputStream out) {
    this.payload = payload;
    this.out = new PowerShellEncoder.UploadWriter(out);
    this.winRm = payload.upload().connection() instanceof WinRmConnection;
  }

  void send() throws IOException, BadStepException {
    UploadSource folder = payload.folder();
    if (folder == null) {
      out.file("");
      payload.read(out::data);
    } else {
      sendFolder("", folder);
    }
    out.end();
  }

  /** Over WinRM a folder is made only for a file that goes in it. */
  private void sendFolder(String path, UploadSource folder) throws IOException, BadStepException {
    if (!winRm) {
      out.folder(path);
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (UploadSource entry : folder.children()) {
      String name = entry.path().getFileName().toString();
      if (UNFIT_NAME.matcher(name).matches()) {
        throw new BadStepException("Windows does not allow the name of " + entry.path());
      }
      if (!names.add(name)) {
        throw new BadStepException(
            entry.path() + " differs from another name only in case, which Windows ignores");
      }
      UploadSource child = entry.followed();
      if (child.folder()) {
        sendFolder(path + "/" + name, child);
      } else if (!(winRm && name.equals(".DS_Store"))) {
        out.file(path + "/" + name);
        child.read(out::data);
      }
    }
  }
}
