package dev.sutler.cli.command;

import dev.sutler.language.address.InstanceAddress;
import dev.sutler.language.address.Target;
import java.util.function.Function;

/** Addresses as a user types them. */
public final class Addresses {
  private Addresses() {}

  public static InstanceAddress parse(String text) {
    return parse(text, InstanceAddress::parse);
  }

  public static Target target(String text) {
    return parse(text, Target::parse);
  }

  private static <T> T parse(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      String hint =
          text.contains("[") && !text.contains("\"")
              ? " A shell drops the quotes around a key unless the whole address is in single quotes."
              : "";
      throw new CommandException(e.getMessage() + hint, e);
    }
  }
}
