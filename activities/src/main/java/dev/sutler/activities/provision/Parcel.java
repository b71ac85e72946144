package dev.sutler.activities.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.activities.step.Action;
import dev.sutler.activities.step.Content;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import org.jspecify.annotations.Nullable;

/**
 * What a file step sends, and where to.
 *
 * @param target the path of the file, or the folder that a folder goes to
 * @param name what a folder is called inside a target that exists; empty to send only its contents
 * @param source null if the step gives its content as text
 */
public record Parcel(Action.Upload upload, String target, String name, @Nullable Source source) {

  static Parcel of(Action.Upload upload, Workplace workplace) throws BadStepException {
    String given = BadStepException.withoutNul(upload.destination(), "the destination");
    String destination = upload.connection().windows() ? given.replace('\\', '/') : given;
    if (destination.isEmpty()) {
      throw new BadStepException("the destination is empty");
    }
    boolean intoFolder = destination.endsWith("/") || destination.matches("~|\\.");
    if (!(upload.source() instanceof Content.LocalPath local)) {
      if (intoFolder) {
        throw new BadStepException("content needs a destination that names a file, not a folder");
      }
      return new Parcel(upload, destination, "", null);
    }
    Source source = source(local.path(), workplace);
    String name = local.path().substring(local.path().lastIndexOf('/') + 1);
    String trimmed = destination.replaceFirst("(?<=[^/])/+\\z", "");
    return source.folder()
        ? new Parcel(upload, trimmed, name.matches("\\.\\.?|~") ? "" : name, source)
        : new Parcel(upload, intoFolder ? trimmed + "/" + name : destination, "", source);
  }

  private static Source source(String path, Workplace workplace) throws BadStepException {
    if (path.isEmpty()) {
      throw new BadStepException("the source is empty");
    }
    try {
      return Source.at(workplace.resolve(path));
    } catch (InvalidPathException e) {
      throw BadStepException.unreadable(path, e);
    }
  }

  /** The same, telling the sink how far its source has been sent. */
  Parcel reportingTo(OutputSink output) {
    return source == null
        ? this
        : new Parcel(
            upload,
            target,
            name,
            source.metered(new UploadMeter(output, source::totalSize, System::nanoTime)));
  }

  /** The source, if it is a folder. */
  public @Nullable Source folder() {
    return source != null && source.folder() ? source : null;
  }

  /** The length of what is not a folder. */
  public long size() {
    return source == null ? text().length : source.size();
  }

  /** Hands over the bytes of what is not a folder. */
  public void read(Source.Pieces pieces) throws BadStepException, IOException {
    if (source == null) {
      pieces.accept(text());
    } else {
      source.read(pieces);
    }
  }

  private byte[] text() {
    return ((Content.Text) upload.source()).text().getBytes(UTF_8);
  }
}
