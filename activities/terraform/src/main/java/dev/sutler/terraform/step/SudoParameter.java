package dev.sutler.terraform.step;

import dev.sutler.language.diagnostic.Diagnostics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The argument {@code sudo} of the remote provisioners: true, false or a user's name. */
final class SudoParameter {
  /** Names from a directory may hold spaces, "@" and backslashes. */
  static final String NAME = "[^-+#:\\s\\p{Cc}][^:\\p{Cc}]{0,255}";

  static final StepParameter<String> SUDO =
      StepParameter.text("sudo")
          .requiring(text -> text.matches(NAME), "it must be true, false or the name of a user")
          .as(StepParameter.Role.SETTING);

  private SudoParameter() {}

  /** The user to act as; null for the one who logs in. */
  static @Nullable String user(StepArguments arguments) {
    Optional<String> given = arguments.get(SUDO).filter(text -> !text.equals("false"));
    return given.map(text -> text.equals("true") ? "root" : text).orElse(null);
  }

  static void check(StepArguments arguments, Diagnostics diagnostics) {
    if (user(arguments) != null) {
      new ConnectionChecks(arguments, diagnostics)
          .refuseOnWindows(SUDO, "Remove it, and log in as a user who has the rights.");
    }
  }
}
