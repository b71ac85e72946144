package dev.sutler.terraform.state;

import dev.sutler.language.value.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One destroy hook.
 *
 * @param header the source of the block's first line
 * @param arguments by name; those of nested blocks as {@code connection.host} and {@code
 *     retry.delay}, with the resource's connection merged in
 * @param retried whether it has a {@code retry} block
 * @param files the text of its scripts and of a small upload, by path as written
 */
public record StoredHook(
    String provisioner,
    Source header,
    Map<String, Argument> arguments,
    boolean retried,
    boolean continueOnFailure,
    boolean onTainted,
    Map<String, String> files) {

  public StoredHook {
    arguments = Collections.unmodifiableMap(new TreeMap<>(arguments));
    files = Collections.unmodifiableMap(new TreeMap<>(files));
  }

  /** A piece of a configuration file, and the line on which it began. */
  public record Source(String file, int line, String text) {
    @Override
    public String toString() {
      return file + ":" + line;
    }
  }

  /**
   * One argument's expression.
   *
   * @param value what it came to, if that was known; it stands in when a file that the expression
   *     reads is gone
   * @param secrets the sensitive text in {@code value}
   */
  public record Argument(Source source, @Nullable Value value, List<String> secrets) {
    public Argument {
      secrets = List.copyOf(secrets);
    }

    @Override
    public String toString() {
      return "argument at " + source;
    }
  }

  @Override
  public String toString() {
    return provisioner + " hook at " + header;
  }
}
