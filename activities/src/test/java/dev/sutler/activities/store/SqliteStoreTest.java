package dev.sutler.activities.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqliteStoreTest extends StoreContract {

  @Override
  Store open(Path keyFile) {
    return Store.openSqlite(folder.resolve("the store?.db"), keyFile);
  }

  @Test
  void keepsNothingInPlainText() throws IOException {
    write(tables -> tables.stacks().save("web", instance("plain-to-see")));

    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("plain-to-see");
      }
    }
  }
}
