package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.table.Store;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.WorkspaceId;
import java.util.function.Consumer;
import java.util.function.Function;

/** The store as the services use it: its failures come out as {@link ServiceException}. */
record ServiceStore(Store store) {

  <T> T read(Function<Tables, T> work) {
    return ServiceFailures.translate(() -> store.read(work));
  }

  <T> T write(WorkspaceId workspace, Function<Tables, T> work) {
    return ServiceFailures.translate(() -> store.write(workspace, work));
  }

  <T> T write(Function<Tables, T> work) {
    return ServiceFailures.translate(() -> store.write(work));
  }

  void update(Consumer<Tables> work) {
    write(
        tables -> {
          work.accept(tables);
          return tables;
        });
  }
}
