package dev.sutler.activities.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.registry.CliConfiguration;
import dev.sutler.activities.registry.Discovery;
import dev.sutler.activities.registry.Downloads;
import dev.sutler.activities.registry.Reply;
import dev.sutler.activities.registry.Urls;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.version.Version;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The registry that a provider's source names, asked by the provider registry protocol. */
final class Registry implements Outlet {
  private static final String SERVICE = "providers.v1";
  private static final long LARGEST_LIST = 1 << 20;
  private static final Pattern LISTED = Pattern.compile("(?m)^(\\p{XDigit}{64}) [ *]?(\\S+)\\s*?$");

  private final CliConfiguration settings;
  private final Downloads downloads;
  private final Discovery discovery;
  private final PackageCache cache;

  /** A registry's description of one package. */
  private record Listing(String host, URI base, JsonNode fields) {
    String text(String name) {
      if (!fields.path(name).isTextual()) {
        throw new Refusal("The answer of %s lacks \"%s\".".formatted(host, name));
      }
      return fields.path(name).asText();
    }

    URI url(String name) {
      return Urls.resolve(base, text(name));
    }
  }

  Registry(CliConfiguration settings, Downloads downloads, PackageCache cache) {
    this.settings = settings;
    this.downloads = downloads;
    this.discovery = new Discovery(settings, downloads);
    this.cache = cache;
  }

  @Override
  public List<Offer> offers(ProviderSource source, List<String> hosts) {
    String host = hosts.size() == 1 ? source.host() : publicHost();
    Reply reply = ask(host, source, "versions");
    List<Offer> offers = new ArrayList<>();
    if (reply.status() != 404) {
      for (JsonNode listed : reply.json().path("versions")) {
        Layout.version(listed.path("version").asText())
            .ifPresent(
                version ->
                    offers.add(new Offer(host, version, () -> fetch(host, source, version))));
      }
    }
    return offers;
  }

  @Override
  public String toString() {
    return "its registry";
  }

  /** OpenTofu's, unless the user has said where Terraform's is, and nothing of OpenTofu's. */
  private String publicHost() {
    boolean redirected =
        settings
            .services(Discovery.TERRAFORM_HOST)
            .filter(services -> services.containsKey(SERVICE))
            .isPresent();
    return redirected && settings.services(Discovery.DEFAULT_HOST).isEmpty()
        ? Discovery.TERRAFORM_HOST
        : Discovery.DEFAULT_HOST;
  }

  private Reply ask(String host, ProviderSource source, String path) {
    URI url =
        Urls.resolve(
            discovery.service(host, SERVICE),
            source.namespace() + "/" + source.type() + "/" + path);
    return downloads.get(url, settings.token(host));
  }

  private Build fetch(String host, ProviderSource source, Version version) throws IOException {
    Reply reply = ask(host, source, version + "/download/" + Layout.PLATFORM.replace('_', '/'));
    if (reply.status() == 404) {
      throw new Refusal(
          "%s has no build of %s for %s. Choose another version."
              .formatted(host, version, Layout.PLATFORM));
    }
    Listing listing = new Listing(host, reply.url(), reply.json());
    requireProtocol(listing, version);
    byte[] list = document(listing, "shasums_url");
    Map<String, String> hashes = hashesByFile(list);
    String promised = Checksums.OF_ARCHIVE + listing.text("shasum").toLowerCase(Locale.ROOT);
    if (!promised.equals(hashes.get(listing.text("filename")))) {
      throw new Refusal(
          "The checksum that %s gives for %s is not the one in the release's SHA256SUMS. Tell the provider's author."
              .formatted(host, listing.text("filename")));
    }
    Optional<String> signer = signer(listing, list);
    URI url = listing.url("download_url");
    long size =
        listing.fields().path("packages").path(Layout.PLATFORM).path("package_size").asLong(-1);
    return cache
        .download(
            source,
            version,
            new PackageCache.Download(url, token(listing, url), List.of(promised), size))
        .from(
            host
                + signer
                    .map(key -> ", signed with the key " + key)
                    .orElse(", which has no key to check its signature"),
            signer.isPresent() ? List.copyOf(hashes.values()) : List.of(promised));
  }

  /** OpenTofu's registry lists providers whose authors have given it no key. No other may. */
  private Optional<String> signer(Listing listing, byte[] list) throws IOException {
    List<String> keys =
        listing
            .fields()
            .path("signing_keys")
            .path("gpg_public_keys")
            .findValuesAsText("ascii_armor");
    return keys.isEmpty() && listing.host().equals(Discovery.DEFAULT_HOST)
        ? Optional.empty()
        : Optional.of(Signatures.verify(list, document(listing, "shasums_signature_url"), keys));
  }

  private byte[] document(Listing listing, String field) throws IOException {
    URI url = listing.url(field);
    return cache.withScratch(
        scratch -> {
          Path file = scratch.resolve(field);
          downloads.save(url, token(listing, url), file, LARGEST_LIST, (received, total) -> {});
          return Files.readAllBytes(file);
        });
  }

  private Optional<String> token(Listing listing, URI url) {
    return settings
        .token(listing.host())
        .filter(
            token ->
                discovery.service(listing.host(), SERVICE).resolve("/").equals(url.resolve("/")));
  }

  private static Map<String, String> hashesByFile(byte[] list) {
    Map<String, String> hashes = new TreeMap<>();
    LISTED
        .matcher(new String(list, UTF_8))
        .results()
        .forEach(
            line ->
                hashes.put(
                    line.group(2), Checksums.OF_ARCHIVE + line.group(1).toLowerCase(Locale.ROOT)));
    return hashes;
  }

  private static void requireProtocol(Listing listing, Version version) {
    List<String> protocols = new ArrayList<>();
    listing.fields().path("protocols").forEach(protocol -> protocols.add(protocol.asText()));
    if (!protocols.isEmpty()
        && protocols.stream().noneMatch(name -> name.matches("[56](\\..*)?"))) {
      throw new Refusal(
          "Version %s speaks the plugin protocol %s, and Sutler speaks 5 and 6. Choose another version."
              .formatted(version, String.join(" and ", protocols)));
    }
  }
}
