package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One configuration of a provider. Its text is that of Terraform's state files, such as {@code
 * module.net.provider["registry.terraform.io/hashicorp/aws"].west}.
 *
 * @param module where its block is; the root for one that is implied
 * @param alias "" for the default configuration
 */
public record ProviderAddress(ModulePath module, ProviderSource source, String alias) {
  private static final Pattern FORM =
      Pattern.compile("(?:(.+)\\.)?provider\\[\"([^\"]+)\"](?:\\.([^.]+))?");

  /** The root module's default configuration, which exists even if nobody has written it. */
  public static ProviderAddress defaultOf(ProviderSource source) {
    return new ProviderAddress(ModulePath.ROOT, source, "");
  }

  /**
   * Reads the text form, or a source alone, which stands for its default configuration.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static ProviderAddress parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches()
        ? new ProviderAddress(
            ModulePath.parse(Objects.requireNonNullElse(parts.group(1), "")),
            ProviderSource.parse(parts.group(2)),
            Objects.requireNonNullElse(parts.group(3), ""))
        : defaultOf(ProviderSource.parse(text));
  }

  @JsonValue
  @Override
  public String toString() {
    return (module.isRoot() ? "" : module + ".")
        + "provider[\""
        + source
        + "\"]"
        + (alias.isEmpty() ? "" : "." + alias);
  }
}
