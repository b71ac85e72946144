package dev.sutler.terraform.install;

/**
 * Hears of an installation's work, on the thread that asked for it. With no work, it hears none.
 */
@FunctionalInterface
public interface InstallListener {
  /** A line for the user, such as which provider was installed from where. */
  void notice(String line);

  /**
   * Called often while a package is downloaded.
   *
   * @param total the package's size in bytes, or -1 if its registry does not tell it
   */
  default void downloading(String provider, long received, long total) {}
}
