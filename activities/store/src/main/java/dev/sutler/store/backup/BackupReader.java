package dev.sutler.store.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.store.migration.Migrations;
import dev.sutler.store.sql.Keyring;
import dev.sutler.store.sql.RowSink;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.StoreException;
import dev.sutler.store.sql.StoreKey;
import dev.sutler.store.sql.TableShape;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Backup} wrote. */
final class BackupReader implements AutoCloseable {

  private final SealedInput sealed;
  private final DataInputStream in;
  private final int storeFormat;
  private final Instant madeAt;

  /** Reads the start of a file that the caller closes. */
  BackupReader(InputStream file, Path name, Keyring keys) throws IOException {
    if (!Backup.beginsAsOne(file)) {
      throw new StoreException(name + " is not a backup made by `sutler backup`.", null);
    }
    String what = "The backup " + name;
    int format = new DataInputStream(file).readUnsignedByte();
    if (format != Backup.FORMAT) {
      throw new StoreException(
          what + " is damaged, or was made by a newer version of Sutler. If so, upgrade Sutler.",
          null);
    }
    sealed = new SealedInput(file, keys, what);
    in =
        new DataInputStream(
            new BufferedInputStream(new GZIPInputStream(sealed, SealedOutput.PIECE_BYTES)));
    storeFormat = in.readInt();
    madeAt = Instant.ofEpochMilli(in.readLong());
    if (storeFormat > Migrations.FORMAT) {
      throw new StoreException(
          "%s is of a store with format %d, and this version of Sutler knows formats up to %d. Upgrade Sutler."
              .formatted(what, storeFormat, Migrations.FORMAT),
          null);
    }
  }

  /** The format whose tables the rows fit. */
  int storeFormat() {
    return storeFormat;
  }

  Instant madeAt() {
    return madeAt;
  }

  /** Hands over every row, sealed with this key. The file is known to be whole only on return. */
  void copyTo(RowSink sink, StoreKey key) throws IOException {
    for (int tables = in.readInt(); tables > 0; tables--) {
      String table = in.readUTF();
      List<TableShape.Column> columns = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        columns.add(new TableShape.Column(in.readUTF(), TableShape.Kind.valueOf(in.readUTF())));
      }
      sink.begin(table, columns);
      while (in.readBoolean()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (TableShape.Column column : columns) {
          row.add(in.readBoolean() ? value(column.kind()) : null);
        }
        for (int i = 0; i < row.size(); i++) {
          if (row.get(i) instanceof byte[] plain) {
            row.set(i, key.seal(SealedColumn.of(table, columns.get(i)).in(columns, row), plain));
          }
        }
        sink.add(row);
      }
      sink.end();
    }
    sealed.transferTo(OutputStream.nullOutputStream());
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private Object value(TableShape.Kind kind) throws IOException {
    if (kind == TableShape.Kind.NUMBER) {
      return in.readLong();
    }
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return kind == TableShape.Kind.TEXT ? new String(bytes, UTF_8) : bytes;
  }
}
