package dev.sutler.subscribers.cmdb;

import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

class SqliteCmdbTest extends CmdbContract {
  @TempDir Path folder;

  @Override
  Cmdb emptyDatabase() {
    return Cmdb.sqlite(folder.resolve("an odd? name " + UUID.randomUUID()));
  }
}
