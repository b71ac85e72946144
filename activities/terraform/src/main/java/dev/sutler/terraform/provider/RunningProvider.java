package dev.sutler.terraform.provider;

/**
 * A plugin's process. It keeps its first configuration, environment and folder, so it serves one
 * provider configuration of one run.
 *
 * <p>Its answers are already tidy and checked: write-only attributes are null, a legacy SDK's
 * objects are normalised, and a plan that contradicts its configuration, or an applied object that
 * contradicts its plan, is an error.
 */
public interface RunningProvider extends Provider, AutoCloseable {

  /** False once the process has ended. Further calls need a new one. */
  boolean isAlive();

  /** Ends the process. Calls under way throw {@link ProviderLostException}. */
  @Override
  void close();
}
