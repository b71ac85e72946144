package dev.sutler.terraform.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.http.Urls;
import dev.sutler.terraform.registry.ServiceDiscovery;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A module's address: a package of files, and the module's folder in it.
 *
 * @param location a URL without its query, or {@code [HOST/]NAMESPACE/NAME/SYSTEM}
 * @param subfolder empty for the package's top
 * @param query as written, without the question mark
 */
record ModuleSource(Kind kind, String location, String subfolder, String query) {

  enum Kind {
    REGISTRY,
    GIT,
    HTTP,
    FILE
  }

  /** The spelling that Terraform records in {@code modules.json}. */
  String canonical() {
    return written(kind == Kind.REGISTRY && hasNoHost() ? ServiceDiscovery.DEFAULT_HOST + "/" : "");
  }

  /** Whether a record with that source is of this module. No host means either public registry. */
  boolean isRecordedAs(String recorded) {
    return recorded.equals(canonical())
        || (kind == Kind.REGISTRY
            && hasNoHost()
            && recorded.equals(written(ServiceDiscovery.TERRAFORM_HOST + "/")));
  }

  String registryHost() {
    return hasNoHost()
        ? ServiceDiscovery.DEFAULT_HOST
        : location.substring(0, location.indexOf('/'));
  }

  String registryName() {
    return hasNoHost() ? location : location.substring(location.indexOf('/') + 1);
  }

  /** The decoded value of a parameter, unless it is absent or empty. */
  Optional<String> parameter(String name) {
    try {
      return Arrays.stream(query.split("&", -1))
          .filter(pair -> pair.startsWith(name + "="))
          .map(
              pair ->
                  URLDecoder.decode(pair.substring(name.length() + 1).replace("+", "%2B"), UTF_8))
          .filter(value -> !value.isEmpty())
          .findFirst();
    } catch (IllegalArgumentException e) {
      throw new NonRetryableException(
          "The parameter \"%s\" has a malformed escape. Write a percent sign as %%25."
              .formatted(name));
    }
  }

  /** The URL without the parameters that are meant for Sutler. */
  String urlWithout(Set<String> names) {
    String rest =
        Arrays.stream(query.split("&", -1))
            .filter(pair -> !names.contains(pair.split("=", 2)[0]))
            .collect(Collectors.joining("&"));
    return rest.isEmpty() ? location : location + "?" + rest;
  }

  private boolean hasNoHost() {
    return location.split("/", -1).length == 3;
  }

  private String written(String host) {
    return (kind == Kind.GIT ? "git::" : host)
        + location
        + (subfolder.isEmpty() ? "" : "//" + subfolder)
        + (query.isEmpty() ? "" : "?" + query);
  }

  @Override
  public String toString() {
    return Urls.redact(canonical());
  }
}
