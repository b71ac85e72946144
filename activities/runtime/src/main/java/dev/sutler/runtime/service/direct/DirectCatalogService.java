package dev.sutler.runtime.service.direct;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.CatalogEntry;
import dev.sutler.runtime.service.CatalogService;
import dev.sutler.runtime.service.Page;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.source.CatalogFolder;
import dev.sutler.schemas.Role;
import dev.sutler.terraform.render.VariableSchemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the catalog's folder afresh for each call. */
record DirectCatalogService(Path catalog, Caller caller) implements CatalogService {
  @Override
  public Page<String> list(@Nullable String after, int limit) {
    caller.require(Role.READ);
    if (limit < 1) {
      throw ServiceException.refused("The limit must be 1 or more.");
    }
    try {
      List<String> rest =
          new CatalogFolder(catalog)
              .names().stream().filter(name -> after == null || name.compareTo(after) > 0).toList();
      return rest.size() > limit
          ? new Page<>(rest.subList(0, limit), rest.get(limit - 1))
          : new Page<>(rest, null);
    } catch (IOException e) {
      throw unreadable("The catalog", e);
    }
  }

  @Override
  public CatalogEntry describe(String name) {
    caller.require(Role.READ);
    CatalogFolder folder = new CatalogFolder(catalog);
    if (!folder.has(name)) {
      throw ServiceException.notFound(
          "The catalog has no entry %s. Its list has the names.".formatted(TextNode.valueOf(name)));
    }
    try {
      Configuration configuration = folder.load(name);
      if (configuration.isEmpty()) {
        throw ServiceException.refused("The catalog's entry %s has no .tf file.".formatted(name));
      }
      VariableSchemas schemas = new VariableSchemas(configuration);
      return new CatalogEntry(
          name, folder.digest(name, configuration), schemas.variables(), schemas.secrets());
    } catch (DiagnosticsException e) {
      // The line with the mistake may hold a secret, and the caller may not read the entry's files.
      throw new ServiceException(
          ServiceException.Reason.REFUSED,
          "The catalog's entry %s has mistakes, which its author must mend.".formatted(name),
          e.withoutSourceLines().diagnostics(),
          null);
    } catch (IOException | UncheckedIOException e) {
      throw unreadable("The catalog's entry " + name, e);
    }
  }

  private static ServiceException unreadable(String what, Exception cause) {
    return new ServiceException(
        ServiceException.Reason.FAILED,
        "%s cannot be read on the worker: %s".formatted(what, cause),
        cause);
  }
}
