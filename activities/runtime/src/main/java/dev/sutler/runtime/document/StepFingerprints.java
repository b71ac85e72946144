package dev.sutler.runtime.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan's steps came to when it was made. Its hashes would let a secret be guessed, so it is
 * only ever stored sealed.
 *
 * @param files one for each file or folder, in the order in which steps need them
 * @param arguments one for each step
 * @param digest the plan's digest, which covers both and is keyed so that it may be published
 */
public record StepFingerprints(List<Hashed> files, List<Hashed> arguments, String digest) {

  public StepFingerprints {
    files = List.copyOf(files);
    arguments = List.copyOf(arguments);
  }

  /**
   * The hash of one thing.
   *
   * @param name what a message calls it
   * @param path from the configuration's folder, for a file that lies there
   */
  public record Hashed(String name, @Nullable String path, String hash) {
    @Override
    public String toString() {
      return name;
    }
  }
}
