package dev.sutler.language.address;

/**
 * Whether a block manages an object, reads one, or opens one for a run. Data sources sort first.
 */
public enum ResourceMode {
  DATA("data"),
  MANAGED("resource"),
  EPHEMERAL("ephemeral");

  private final String keyword;

  ResourceMode(String keyword) {
    this.keyword = keyword;
  }

  /** The type of its blocks. */
  public String keyword() {
    return keyword;
  }

  /** What comes before the type in an address. */
  public String prefix() {
    return this == MANAGED ? "" : keyword + ".";
  }
}
