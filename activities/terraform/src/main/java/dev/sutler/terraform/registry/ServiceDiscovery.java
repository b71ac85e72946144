package dev.sutler.terraform.registry;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.http.DownloadResponse;
import dev.sutler.base.http.Downloads;
import dev.sutler.base.http.Urls;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the URLs of a host's services, and asks each host once. Thread-safe. */
public final class ServiceDiscovery {
  /** The registry that an address with no host means. */
  public static final String DEFAULT_HOST = "registry.opentofu.org";

  /** Terraform's default, under which the same modules and providers are known. */
  public static final String TERRAFORM_HOST = "registry.terraform.io";

  private final CliConfiguration settings;
  private final Downloads downloads;
  private final Map<String, Services> byHost = new ConcurrentHashMap<>();

  private record Services(URI base, Map<String, String> services) {}

  public ServiceDiscovery(CliConfiguration settings, Downloads downloads) {
    this.settings = settings;
    this.downloads = downloads;
  }

  /**
   * The base URL, which ends in a slash, of a service such as {@code modules.v1}.
   *
   * @throws NonRetryableException if the host cannot be reached, or has no such service
   */
  public URI service(String host, String id) {
    Services found = byHost.computeIfAbsent(Urls.hostKey(host), this::discover);
    String url = found.services().get(id);
    if (url == null) {
      throw new NonRetryableException(
          "The host %s does not offer the service %s. Check that it is a registry."
              .formatted(host, id));
    }
    return Urls.resolve(found.base(), url.endsWith("/") ? url : url + "/");
  }

  /** Asks one of the host's services, with the user's token for that host. */
  public DownloadResponse ask(String host, String id, String path) {
    return downloads.get(Urls.resolve(service(host, id), path), settings.token(host));
  }

  private Services discover(String host) {
    URI url = Urls.parse("https://" + host + "/.well-known/terraform.json");
    Optional<Map<String, String>> given = settings.services(host);
    if (given.isPresent()) {
      return new Services(url, given.get());
    }
    DownloadResponse reply = downloads.get(url, settings.token(host));
    Map<String, String> services = new TreeMap<>();
    if (reply.status() != 404) {
      reply
          .json()
          .properties()
          .forEach(service -> services.put(service.getKey(), service.getValue().asText()));
    }
    return new Services(reply.url(), services);
  }
}
