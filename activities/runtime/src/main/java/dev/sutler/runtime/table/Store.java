package dev.sutler.runtime.table;

import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import java.util.function.Function;

/**
 * The states and runs in a database, which it closes. Safe for many threads and many processes.
 * Every method throws {@code StoreException}.
 */
public record Store(Database database) implements AutoCloseable {

  /** Reads from one consistent snapshot. */
  public <T> T read(Function<Tables, T> work) {
    return database.read(work.compose(Tables::new));
  }

  /** Reads with one statement, which needs no transaction around it. */
  public <T> T lookUp(Function<Tables, T> work) {
    return database.lookUp(work.compose(Tables::new));
  }

  /**
   * Changes one workspace, whole or not at all, and durably. Writers of a stack go one at a time.
   */
  public <T> T write(WorkspaceId workspace, Function<Tables, T> work) {
    return write(
        tables -> {
          tables.states().lock(workspace);
          return work.apply(tables);
        });
  }

  /** Changes what belongs to no stack. */
  public <T> T write(Function<Tables, T> work) {
    return database.write(work.compose(Tables::new));
  }

  @Override
  public void close() {
    database.close();
  }
}
