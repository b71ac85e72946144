package dev.sutler.runtime.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sutler.schemas.WorkspaceId;
import dev.sutler.store.Database;
import dev.sutler.store.backup.KeyRotation;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SqliteStoreTest extends UpkeepContract {

  @Override
  List<String> tableNames(Sql sql) {
    return sql.list(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'sqlite_sequence'",
        row -> row.getString(1));
  }

  @Test
  void aRotationMakesItsOwnKeyAndKeepsTheOldOne() throws IOException {
    write(StoreContract::taint);
    Path file = folder.resolve("key");
    String old = Files.readString(file);

    KeyRotation.Result result = KeyRotation.run(store.database());

    assertThat(result.resealed()).isEqualTo(4);
    assertThat(Files.readString(file)).endsWith(old).hasLineCount(2);
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(new Keyring(file).first().name()).isEqualTo(result.key());
  }

  @Override
  Store open(Path keyFile) {
    return new Store(Database.openSqlite(folder.resolve("the store?.db"), keyFile));
  }

  @Test
  void keepsNothingInPlainText() throws IOException {
    write(tables -> tables.states().save(WorkspaceId.defaultOf("web"), instance("plain-to-see")));

    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("plain-to-see");
      }
    }
  }
}
