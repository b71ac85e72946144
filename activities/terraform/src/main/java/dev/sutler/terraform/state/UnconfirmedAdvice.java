package dev.sutler.terraform.state;

import dev.sutler.language.address.InstanceAddress;

/** Words the commands that settle an unconfirmed instance. */
public final class UnconfirmedAdvice {
  private UnconfirmedAdvice() {}

  public static String adviceFor(InstanceAddress address) {
    return "Look for it. If it exists, run: sutler import %1$s ID. If not, run: sutler state rm %1$s."
        .formatted("'" + address.toString().replace("'", "'\\''") + "'");
  }
}
