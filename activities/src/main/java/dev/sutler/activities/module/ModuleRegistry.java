package dev.sutler.activities.module;

import dev.sutler.activities.journal.Refusal;
import dev.sutler.activities.registry.CliConfiguration;
import dev.sutler.activities.registry.Discovery;
import dev.sutler.activities.registry.Downloads;
import dev.sutler.activities.registry.Reply;
import dev.sutler.activities.registry.Urls;
import dev.sutler.language.version.Version;
import dev.sutler.language.version.VersionConstraint;
import java.net.URI;
import java.util.List;

/** The module registry protocol: which versions there are, and where each is kept. */
final class ModuleRegistry {
  private final CliConfiguration settings;
  private final Downloads downloads;
  private final Discovery discovery;

  ModuleRegistry(CliConfiguration settings, Downloads downloads) {
    this.settings = settings;
    this.downloads = downloads;
    this.discovery = new Discovery(settings, downloads);
  }

  Version newest(ModuleSource module, VersionConstraint constraint) {
    Reply reply = ask(module, "versions");
    if (reply.status() == 404) {
      throw new Refusal(
          "The registry %s has no module %s. Check the name; a local path starts with \"./\"."
              .formatted(module.registryHost(), module.registryName()));
    }
    List<Version> offered =
        reply
            .json()
            .path("modules")
            .path(0)
            .path("versions")
            .valueStream()
            .flatMap(entry -> Version.parse(entry.path("version").asText()).stream())
            .toList();
    return constraint
        .newestOf(offered)
        .orElseThrow(
            () ->
                new Refusal(
                    VersionConstraint.ANY
                        .newestOf(offered)
                        .map(
                            newest ->
                                "No version of %s meets \"%s\". The newest release is %s."
                                    .formatted(module, constraint, newest))
                        .orElse(
                            "%s has no release. A prerelease must be named exactly in \"version\"."
                                .formatted(module))));
  }

  ModuleSource locate(ModuleSource module, Version version) {
    Reply reply = ask(module, version + "/download").orRefuse();
    String location =
        reply.header(Packages.POINTER).orElseGet(() -> reply.json().path("location").asText());
    return Packages.pointedTo(reply, location);
  }

  private Reply ask(ModuleSource module, String question) {
    String host = module.registryHost();
    URI url =
        Urls.resolve(discovery.service(host, "modules.v1"), module.registryName() + "/" + question);
    return downloads.get(url, settings.token(host));
  }
}
