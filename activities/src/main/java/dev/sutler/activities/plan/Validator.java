package dev.sutler.activities.plan;

import dev.sutler.activities.provider.Providers;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.Diagnostic;
import java.nio.file.Path;
import java.util.List;

/** Finds a configuration's mistakes with no variables, no state and no server. */
public final class Validator {
  private Validator() {}

  /** Every error and warning. {@code workingFolder} is absolute. */
  public static List<Diagnostic> validate(
      Configuration configuration, Path workingFolder, Path homeFolder, Providers providers) {
    throw new UnsupportedOperationException();
  }
}
