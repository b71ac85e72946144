package dev.sutler.provisioner.attempt;

import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** A step cannot be carried out as written, whatever the host does. */
public final class BadStepException extends Exception {
  private static final long serialVersionUID = 1;

  public BadStepException(String cause) {
    super(cause);
  }

  public static BadStepException unreadable(Object path, Exception failure) {
    String why;
    if (failure instanceof NoSuchFileException) {
      why = "there is no such file on the worker";
    } else if (failure instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (failure instanceof InvalidPathException) {
      why = "the name is not valid in the worker's locale";
    } else {
      why = String.valueOf(failure.getMessage());
    }
    BadStepException bad = new BadStepException("cannot read " + path + ": " + why);
    bad.initCause(failure);
    return bad;
  }

  /** Refuses text that a shell would silently change. */
  public static String withoutNul(String text, String what) throws BadStepException {
    if (text.indexOf('\0') >= 0) {
      throw new BadStepException(what + " holds a NUL character, which no command can be given");
    }
    return text;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
