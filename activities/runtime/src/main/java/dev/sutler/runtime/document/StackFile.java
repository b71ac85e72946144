package dev.sutler.runtime.document;

import org.jspecify.annotations.Nullable;

/**
 * A file that a step has written in its stack's folder.
 *
 * @param permissions such as {@code rw-r--r--}
 * @param link where it leads, if it is a symbolic link
 */
public record StackFile(String path, String base64, String permissions, @Nullable String link) {
  @Override
  public String toString() {
    return path;
  }
}
