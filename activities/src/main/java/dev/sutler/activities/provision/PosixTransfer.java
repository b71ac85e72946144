package dev.sutler.activities.provision;

import static dev.sutler.activities.provision.ShellText.assign;

import java.io.IOException;
import java.io.OutputStream;

/** An upload to a POSIX shell, which takes it up to the end of its input. */
record PosixTransfer(Attempt attempt, Parcel parcel) implements Dialect.Transfer {

  @Override
  public String receiving(boolean overdue) {
    Integer mode = parcel.upload().mode();
    Source source = parcel.source();
    return PosixDialect.at(attempt, attempt.id())
        + ShellText.UPLOAD
        + assign("mode", mode == null ? "" : Integer.toOctalString(mode))
        + ("target=" + ShellText.hostPath(parcel.target()) + "\n")
        + (overdue ? "decide timeout\n" : "")
        + (parcel.folder() != null
            ? "receive_folder " + ShellText.quote(parcel.name())
            : "receive_file " + parcel.size() + " " + (source == null ? 0 : source.executeBits()));
  }

  @Override
  public void send(String offer, OutputStream out) throws IOException, BadStepException {
    Source folder = parcel.folder();
    if (folder == null) {
      parcel.read(out::write);
    } else {
      FolderStream.send(folder, offer, parcel.upload().mode(), out);
    }
    out.close();
  }
}
