package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.DiagnosticsException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the folder of each module call, and keeps what the installer answered. Serves one load. */
final class ModuleFolders {
  private static final int MAX_DEPTH = 50;
  private static final int MAX_MODULES = 10_000;

  /** How many names the folder of an installed package has: .terraform/modules/KEY. */
  private static final int PACKAGE_DEPTH = 3;

  /**
   * Where a module lies.
   *
   * @param origin what tells it from the modules around it: its folder, or its remote source
   * @param boundary the installed package that it is part of, if any
   */
  private record Place(Path folder, String origin, Optional<Path> boundary) {}

  private final ModuleInstaller installer;
  private final Map<String, String> installed = new TreeMap<>();
  private final Map<ModulePath, Place> places =
      new HashMap<>(Map.of(ModulePath.ROOT, new Place(Path.of(""), "", Optional.empty())));

  ModuleFolders(ModuleInstaller installer) {
    this.installer = installer;
  }

  /** The folder relative to the root's, for a call whose own module has been located. */
  String locate(ModuleCall call) {
    if (call.path().names().size() > MAX_DEPTH || isFull()) {
      throw DiagnosticsException.error(
          "limit-exceeded",
          "Too many modules",
          "Modules may nest %d deep, and a configuration may call %d in all. Use count or for_each to repeat one."
              .formatted(MAX_DEPTH, MAX_MODULES),
          call.range());
    }
    Place place = call.source().isLocal() ? local(call) : remote(call);
    places.put(call.path(), place);
    return place.folder().toString();
  }

  /** Whether no further call can be located. */
  boolean isFull() {
    return places.size() > MAX_MODULES;
  }

  Map<String, String> installed() {
    return installed;
  }

  private Place local(ModuleCall call) {
    Place caller = Objects.requireNonNull(places.get(call.path().parent()));
    String address = call.source().address();
    if (address.indexOf(0) >= 0) {
      throw invalid(call, "A path cannot hold a NUL character. Remove it.");
    }
    Path folder = caller.folder().resolve(address.replace('\\', '/')).normalize();
    if (!caller.boundary().map(folder::startsWith).orElse(true)) {
      throw invalid(
          call,
          "This path leads out of the package that its caller was fetched in. Fetch the whole package, and name the caller's folder after \"//\".");
    }
    requireNotEnclosing(call, folder.toString());
    return new Place(folder, folder.toString(), caller.boundary());
  }

  private Place remote(ModuleCall call) {
    ModuleCall.Source source = call.source();
    String origin = source.address() + " " + source.version().orElse("");
    requireNotEnclosing(call, origin);
    ModuleInstaller.Request request =
        new ModuleInstaller.Request(
            call.path(), source.address(), source.version(), source.range());
    Path folder = Path.of(installer.install(request)).normalize();
    installed.put(request.key(), folder.toString());
    return new Place(
        folder,
        origin,
        Optional.of(folder.subpath(0, Math.min(PACKAGE_DEPTH, folder.getNameCount()))));
  }

  private void requireNotEnclosing(ModuleCall call, String origin) {
    ModulePath outer = call.path();
    while (!outer.isRoot()) {
      outer = outer.parent();
      if (Objects.requireNonNull(places.get(outer)).origin().equals(origin)) {
        throw DiagnosticsException.error(
            "module-cycle",
            "Module includes itself",
            "%s has the same source as %s, which it is part of, so the calls would never end. Remove one of them."
                .formatted(call.path(), outer.isRoot() ? "the root module" : outer),
            call.source().range());
      }
    }
  }

  private static DiagnosticsException invalid(ModuleCall call, String detail) {
    return DiagnosticsException.error(
        "invalid-module-source", "Unsuitable module source", detail, call.source().range());
  }
}
