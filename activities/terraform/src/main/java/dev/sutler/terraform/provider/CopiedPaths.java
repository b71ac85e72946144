package dev.sutler.terraform.provider;

import dev.sutler.language.function.file.FolderCopy;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the paths in unmarked values between a folder and its copy. */
final class CopiedPaths {
  private final String original;
  private final String copy;
  private final Pattern mention;

  CopiedPaths(FolderCopy folders) {
    this.original = folders.original().toString();
    this.copy = folders.copy().toString();
    // The folder of the stack "web-2" is not in that of "web".
    this.mention = Pattern.compile(Pattern.quote(original) + "(?![\\w.-])");
  }

  /**
   * Rewrites the strings that are paths. Text that only mentions one stays, as a provider may
   * compute a digest of it.
   */
  Value toCopy(Value value) {
    return rewrite(
        value,
        text ->
            text.equals(original) || text.startsWith(original + "/")
                ? copy + text.substring(original.length())
                : text);
  }

  /** Rewrites every mention, as a command line needs. */
  Value mentionsToCopy(Value value) {
    return rewrite(value, text -> mention.matcher(text).replaceAll(Matcher.quoteReplacement(copy)));
  }

  /** Rewrites every mention, also those that a provider has made from its own working folder. */
  Value toOriginal(Value value) {
    return rewrite(value, text -> text.replace(copy, original));
  }

  private static Value rewrite(Value value, UnaryOperator<String> change) {
    if (!value.isPresent()) {
      return value;
    }
    return value.type().equals(Type.STRING)
        ? Value.of(change.apply(value.asString()))
        : value.mapParts((step, part) -> rewrite(part, change));
  }
}
