package dev.sutler.worker.cli;

import dev.sutler.language.address.InstanceAddress;

/** Instance addresses as a user types them. */
final class Addresses {
  private Addresses() {}

  static InstanceAddress parse(String text) {
    try {
      return InstanceAddress.parse(text);
    } catch (IllegalArgumentException e) {
      String hint =
          text.contains("[") && !text.contains("\"")
              ? " A shell drops the quotes around a key unless the whole address is in single quotes."
              : "";
      throw new CommandException(e.getMessage() + hint, e);
    }
  }
}
