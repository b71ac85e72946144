package dev.sutler.terraform.module;

import dev.sutler.base.failure.NonRetryableException;
import dev.sutler.base.http.DownloadResponse;
import dev.sutler.language.version.Version;
import dev.sutler.language.version.VersionConstraint;
import dev.sutler.terraform.registry.ServiceDiscovery;
import java.util.List;

/** The module registry protocol: which versions there are, and where each is kept. */
record ModuleRegistry(ServiceDiscovery discovery) {

  Version newest(ModuleSource module, VersionConstraint constraint) {
    DownloadResponse reply = ask(module, "versions");
    if (reply.status() == 404) {
      throw new NonRetryableException(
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
                new NonRetryableException(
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
    DownloadResponse reply = ask(module, version + "/download").orRefuse();
    String location =
        reply
            .header(ModulePackages.POINTER)
            .orElseGet(() -> reply.json().path("location").asText());
    return ModulePackages.pointedTo(reply, location);
  }

  private DownloadResponse ask(ModuleSource module, String question) {
    return discovery.ask(
        module.registryHost(), "modules.v1", module.registryName() + "/" + question);
  }
}
