package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.CatalogEntry;
import dev.sutler.runtime.service.CatalogService;
import dev.sutler.runtime.service.Page;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

record DirectCatalogService(Path catalog, Caller caller) implements CatalogService {
  @Override
  public Page<String> list(@Nullable String after, int limit) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CatalogEntry describe(String name) {
    throw new UnsupportedOperationException();
  }
}
