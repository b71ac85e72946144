package dev.sutler.store.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.store.Database;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A backup as a file: what it gives away, and what may happen to it. */
class BackupFileTest {

  private static final int START = Backup.MAGIC.length() + 1;
  private static final int PIECE =
      Integer.BYTES + StoreKey.HEADER_BYTES + SealedOutput.PIECE_BYTES + 16;

  @TempDir static Path folder;
  private static Database store;
  private static Path key;
  private static byte[] whole;

  @BeforeAll
  static void backUp() throws IOException {
    key = folder.resolve("key");
    store = Database.openSqlite(folder.resolve("store.db"), key);
    byte[] noise = new byte[4 * PIECE];
    new Random(1).nextBytes(noise);
    store.write(
        tables -> {
          Sql sql = tables.sql();
          sql.update(
              "INSERT INTO stacks (name, lineage, serial, serial_offset, event_sequence) VALUES ('plain-to-see', 'lineage', 0, 0, 0)");
          byte[] sealed = sql.sealBytes(SealedColumn.RUN_DOCUMENT.at("run", "noise"), noise);
          return sql.update("INSERT INTO run_documents VALUES ('run', 'noise', 0, ?)", sealed);
        });
    whole = backUpAgain();
  }

  @AfterAll
  static void close() {
    store.close();
  }

  @Test
  void isItsOwnersAloneAndShowsNeitherNamesNorTheKey() throws IOException {
    assertThat(Files.getPosixFilePermissions(folder.resolve("backup")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(new String(whole, StandardCharsets.ISO_8859_1))
        .doesNotContain("plain-to-see", Files.readString(key).strip());
  }

  @Test
  void refusesOneThatIsCutShortOrHasGrown() {
    for (int length : List.of(START - 1, START, START + 2 * PIECE, whole.length - 1)) {
      assertRefused(Arrays.copyOf(whole, length), "cut short");
    }
    assertRefused(Arrays.copyOf(whole, whole.length + 1), "damaged");
  }

  @Test
  void refusesOneWithAChangedByte() {
    for (int at :
        List.of(START - 1, START, START + PIECE + 6, whole.length / 2, whole.length - 1)) {
      byte[] changed = whole.clone();
      changed[at] ^= 1;
      assertRefused(changed, "damaged");
    }
  }

  @Test
  void refusesPiecesThatAreSwappedOrAnothers() throws IOException {
    byte[] swapped = whole.clone();
    System.arraycopy(whole, START + PIECE, swapped, START + 2 * PIECE, PIECE);
    System.arraycopy(whole, START + 2 * PIECE, swapped, START + PIECE, PIECE);
    assertRefused(swapped, "integrity check");

    byte[] mixed = whole.clone();
    System.arraycopy(backUpAgain(), START + PIECE, mixed, START + PIECE, PIECE);
    assertRefused(mixed, "integrity check");
  }

  @Test
  void refusesOneFromANewerVersionAndWhatIsNoBackup() throws IOException {
    ByteArrayOutputStream newer = new ByteArrayOutputStream();
    newer.write(whole, 0, START);
    SealedOutput sealed = new SealedOutput(newer, store.keys().first());
    try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(sealed))) {
      out.writeInt(9999);
      out.writeLong(0);
    }
    sealed.finish();

    assertRefused(newer.toByteArray(), "format 9999");
    assertRefused(new byte[0], "not a backup");
  }

  @Test
  void namesAMissingOrWrongKeyAndMakesNone() throws IOException {
    Path other = folder.resolve("other");
    assertThatThrownBy(() -> unpack(whole, other)).hasMessageContainingAll("key file", "missing");
    assertThat(other).doesNotExist();

    StoreKey.generate(other);
    assertThatThrownBy(() -> unpack(whole, other))
        .hasMessageContainingAll("another key", store.keys().first().name());
  }

  @Test
  void replacesNeitherAnotherFileNorABackupWithAnEmptyOne() {
    assertThatThrownBy(() -> Backup.write(store, key)).hasMessageContaining("is no backup");
    try (Database empty = Database.openSqlite(folder.resolve("empty.db"), key)) {
      assertThatThrownBy(() -> Backup.write(empty, folder.resolve("backup")))
          .hasMessageContaining("The store is empty");
    }
  }

  private static byte[] backUpAgain() throws IOException {
    Backup.write(store, folder.resolve("backup"));
    return Files.readAllBytes(folder.resolve("backup"));
  }

  private static void assertRefused(byte[] content, String why) {
    assertThatThrownBy(() -> unpack(content, key))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(why);
    assertThat(folder.resolve("scratch")).doesNotExist();
  }

  private static void unpack(byte[] content, Path keyFile) throws IOException {
    UnpackedBackup.of(
            Files.write(folder.resolve("given"), content), keyFile, folder.resolve("scratch"))
        .close();
  }
}
