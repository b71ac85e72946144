package dev.sutler.language.address;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.net.IDN;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Which provider is meant, such as {@code registry.terraform.io/hashicorp/aws}. It is kept in lower
 * case, and under Terraform's name for the public registry also when OpenTofu's was written, so
 * equal providers are equal records.
 */
public record ProviderSource(String host, String namespace, String type)
    implements Comparable<ProviderSource> {
  private static final String TERRAFORM_REGISTRY = "registry.terraform.io";
  private static final String OPENTOFU_REGISTRY = "registry.opentofu.org";
  private static final String BUILT_IN_NAMESPACE = "builtin";
  private static final Pattern NAME = Pattern.compile("(?!-|.*--)[\\p{L}\\p{Nd}-]{1,100}(?<!-)");
  private static final Pattern HOST =
      Pattern.compile("(?![.-]|.*\\.\\.)[a-z0-9.-]{1,253}(:\\d{1,5})?");

  /** Has {@code terraform_data} and {@code terraform_remote_state}. */
  public static final ProviderSource TERRAFORM =
      new ProviderSource("terraform.io", BUILT_IN_NAMESPACE, "terraform");

  /** Has Sutler's own resource types. */
  public static final ProviderSource SUTLER =
      new ProviderSource("sutler.dev", BUILT_IN_NAMESPACE, "sutler");

  /** Throws {@link IllegalArgumentException}, with a message for the user, for a malformed part. */
  public ProviderSource {
    host = canonicalHost(host);
    namespace = canonicalName(namespace);
    type = canonicalName(type);
  }

  /**
   * Reads {@code [[HOST/]NAMESPACE/]TYPE}.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static ProviderSource parse(String text) {
    String[] parts = text.split("/", -1);
    return switch (parts.length) {
      case 1 -> implied(text);
      case 2 -> new ProviderSource(TERRAFORM_REGISTRY, parts[0], parts[1]);
      case 3 -> new ProviderSource(parts[0], parts[1], parts[2]);
      default ->
          throw new IllegalArgumentException(
              "A provider's source has three parts at most: HOST/NAMESPACE/TYPE.");
    };
  }

  /**
   * What a local name means in a module that gives it no source.
   *
   * @throws IllegalArgumentException if it cannot be a provider's name
   */
  public static ProviderSource implied(String localName) {
    return switch (localName) {
      case "terraform" -> TERRAFORM;
      case "sutler" -> SUTLER;
      default -> new ProviderSource(TERRAFORM_REGISTRY, "hashicorp", localName);
    };
  }

  /** Whether it is part of Sutler, and so needs no installing. */
  public boolean isBuiltIn() {
    return equals(TERRAFORM) || equals(SUTLER);
  }

  /** The hosts under which it is known: both public registries, Terraform's first, or its own. */
  public List<String> hosts() {
    return host.equals(TERRAFORM_REGISTRY) ? List.of(host, OPENTOFU_REGISTRY) : List.of(host);
  }

  /** As people write it, which is without the public registry's name. */
  public String shortName() {
    return host.equals(TERRAFORM_REGISTRY) ? namespace + "/" + type : toString();
  }

  @Override
  public int compareTo(ProviderSource other) {
    return toString().compareTo(other.toString());
  }

  @JsonValue
  @Override
  public String toString() {
    return host + "/" + namespace + "/" + type;
  }

  private static String canonicalHost(String written) {
    String host = IDN.toASCII(written).toLowerCase(Locale.ROOT).replaceFirst(":443$", "");
    if (!HOST.matcher(host).matches()) {
      throw new IllegalArgumentException("\"%s\" is not a host's name.".formatted(written));
    }
    return host.equals(OPENTOFU_REGISTRY) ? TERRAFORM_REGISTRY : host;
  }

  private static String canonicalName(String written) {
    if (!NAME.matcher(written).matches()) {
      throw new IllegalArgumentException(
          "\"%s\" cannot name a provider or its namespace. Use letters and digits, with single dashes between them."
              .formatted(written));
    }
    return written.toLowerCase(Locale.ROOT);
  }
}
