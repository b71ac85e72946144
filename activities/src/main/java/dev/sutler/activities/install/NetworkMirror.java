package dev.sutler.activities.install;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.registry.CliConfiguration;
import dev.sutler.activities.registry.Downloads;
import dev.sutler.activities.registry.Reply;
import dev.sutler.activities.registry.Urls;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.version.Version;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A server that speaks the provider network mirror protocol. */
final class NetworkMirror implements Outlet {
  private final URI base;
  private final CliConfiguration settings;
  private final Downloads downloads;
  private final PackageCache cache;

  NetworkMirror(String url, CliConfiguration settings, Downloads downloads, PackageCache cache) {
    this.base = Urls.parse(url.endsWith("/") ? url : url + "/");
    this.settings = settings;
    this.downloads = downloads;
    this.cache = cache;
    // Nothing is signed in this protocol, so the channel is all that vouches for a new package.
    if (!base.toString()
        .matches("https://[^/].*|http://([^/]*@)?(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?/.*")) {
      throw new Refusal("The network mirror %s needs an https: URL.".formatted(Urls.redact(url)));
    }
  }

  @Override
  public List<Offer> offers(ProviderSource source, List<String> hosts) {
    List<Offer> offers = new ArrayList<>();
    for (String host : hosts) {
      // Without the dot, a host with a port would be read as a scheme.
      URI folder = Urls.resolve(base, "./" + Layout.provider(host, source) + "/");
      Reply index = get(folder.resolve("index.json"));
      if (index.status() != 404) {
        index.json().path("versions").properties().stream()
            .flatMap(listed -> Layout.version(listed.getKey()).stream())
            .forEach(
                version ->
                    offers.add(new Offer(host, version, () -> fetch(source, version, folder))));
        break;
      }
    }
    return offers;
  }

  @Override
  public String toString() {
    return Urls.redact(base.toString());
  }

  private Build fetch(ProviderSource source, Version version, URI folder) throws IOException {
    Reply reply = get(Urls.resolve(folder, version + ".json"));
    JsonNode archive = reply.json().path("archives").path(Layout.PLATFORM);
    if (!archive.path("url").isTextual()) {
      throw new Refusal(
          "The mirror %s has no build of %s for %s.".formatted(this, version, Layout.PLATFORM));
    }
    List<String> hashes = new ArrayList<>();
    archive.path("hashes").forEach(hash -> hashes.add(hash.asText()));
    URI url = Urls.resolve(reply.url(), archive.path("url").asText());
    return cache
        .download(source, version, new PackageCache.Download(url, token(url), hashes, -1))
        .from(toString(), List.of());
  }

  private Reply get(URI url) {
    return downloads.get(url, token(url));
  }

  private Optional<String> token(URI url) {
    return base.resolve("/").equals(url.resolve("/"))
        ? settings.token(base.getAuthority().replaceFirst(".*@", ""))
        : Optional.empty();
  }
}
