package dev.sutler.language.config;

import dev.sutler.language.address.ModulePath;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import java.util.Optional;

/** Provides the modules whose source is not a local path. */
@FunctionalInterface
public interface ModuleInstaller {
  /** For loading where nothing may be fetched. */
  ModuleInstaller NONE =
      request -> {
        throw DiagnosticsException.error(
            "module-not-installed",
            "Module not installed",
            "The source of %s is not a local path, and it has not been fetched. Run sutler init."
                .formatted(request.path()),
            request.range());
      };

  /**
   * One call of a module.
   *
   * @param path the names of the calls from the root, this one last
   * @param version the constraint as written
   * @param range where the source is written
   */
  record Request(ModulePath path, String source, Optional<String> version, SourceRange range) {
    /** The calls' names joined by dots, which names the module's folder in .terraform/modules. */
    public String key() {
      return String.join(".", path.names());
    }
  }

  /**
   * Makes the module's files readable. It is asked once for each call, parents first.
   *
   * @return the folder relative to the root module's: {@code .terraform/modules/KEY/SUBDIR}
   * @throws DiagnosticsException if the module cannot be had
   */
  String install(Request request);
}
