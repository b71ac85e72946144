package dev.sutler.activities.registry;

import dev.sutler.activities.journal.Refusal;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the URLs of a host's services, and asks each host once. Thread-safe. */
public final class Discovery {
  /** The registry that an address with no host means. */
  public static final String DEFAULT_HOST = "registry.opentofu.org";

  /** Terraform's default, under which the same modules and providers are known. */
  public static final String TERRAFORM_HOST = "registry.terraform.io";

  private final CliConfiguration settings;
  private final Downloads downloads;
  private final Map<String, Offer> offers = new ConcurrentHashMap<>();

  private record Offer(URI base, Map<String, String> services) {}

  public Discovery(CliConfiguration settings, Downloads downloads) {
    this.settings = settings;
    this.downloads = downloads;
  }

  /**
   * The base URL, which ends in a slash, of a service such as {@code modules.v1}.
   *
   * @throws Refusal if the host cannot be reached, or has no such service
   */
  public URI service(String host, String id) {
    Offer offer = offers.computeIfAbsent(Urls.hostKey(host), this::discover);
    String url = offer.services().get(id);
    if (url == null) {
      throw new Refusal(
          "The host %s does not offer the service %s. Check that it is a registry."
              .formatted(host, id));
    }
    return Urls.resolve(offer.base(), url.endsWith("/") ? url : url + "/");
  }

  private Offer discover(String host) {
    URI url = Urls.parse("https://" + host + "/.well-known/terraform.json");
    Optional<Map<String, String>> given = settings.services(host);
    if (given.isPresent()) {
      return new Offer(url, given.get());
    }
    Reply reply = downloads.get(url, settings.token(host));
    Map<String, String> services = new TreeMap<>();
    if (reply.status() != 404) {
      reply
          .json()
          .properties()
          .forEach(service -> services.put(service.getKey(), service.getValue().asText()));
    }
    return new Offer(reply.url(), services);
  }
}
