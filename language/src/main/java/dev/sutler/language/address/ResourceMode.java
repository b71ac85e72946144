package dev.sutler.language.address;

/**
 * Whether a block manages an object, reads one, or opens one for a run. Data sources sort first.
 */
public enum ResourceMode {
  DATA("data."),
  MANAGED(""),
  EPHEMERAL("ephemeral.");

  private final String prefix;

  ResourceMode(String prefix) {
    this.prefix = prefix;
  }

  /** What comes before the type in an address. */
  public String prefix() {
    return prefix;
  }
}
