package dev.sutler.runtime.table;

import dev.sutler.schemas.Role;
import dev.sutler.store.sql.SealedColumn;
import dev.sutler.store.sql.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of the HTTP API, by the digests of their secrets. A grant is sealed for its digest and
 * its name, so nobody can forge or widen one without the key.
 */
public final class ApiTokens {
  private final Sql sql;

  ApiTokens(Sql sql) {
    this.sql = sql;
  }

  /** What a token may do, and who made it. */
  public record Grant(
      Set<Role> roles,
      List<String> stacks,
      Instant createdAt,
      @Nullable String createdBy,
      @Nullable Instant expiresAt) {
    public boolean hasExpired(Instant now) {
      return expiresAt != null && !expiresAt.isAfter(now);
    }
  }

  /** A token that has not been revoked. */
  public record Row(String digest, String name, Grant grant) {}

  /** False if the name is taken. */
  public boolean add(Row token) {
    return sql.update(
            "INSERT INTO tokens VALUES (?, ?, ?) ON CONFLICT (name) DO NOTHING",
            token.digest(),
            token.name(),
            sql.seal(SealedColumn.TOKEN.at(token.digest(), token.name()), token.grant()))
        > 0;
  }

  public Optional<Row> withDigest(String digest) {
    return where("digest = ? AND name IS NOT NULL", digest).stream().findFirst();
  }

  public Optional<Row> named(String name) {
    return where("name = ?", name).stream().findFirst();
  }

  public List<Row> all() {
    return where("name IS NOT NULL");
  }

  /** Frees the token's name. The revocation is recorded even if the store has no such token. */
  public void revoke(String digest) {
    sql.update(
        "INSERT INTO tokens (digest) VALUES (?) ON CONFLICT (digest) DO UPDATE SET name = NULL, body = NULL",
        digest);
  }

  /** The digests of the revoked tokens, which can be read without the key. */
  public List<String> revoked() {
    return sql.strings("SELECT digest FROM tokens WHERE name IS NULL");
  }

  private List<Row> where(String condition, Object... parameters) {
    return sql.list(
        "SELECT digest, name, body FROM tokens WHERE body IS NOT NULL AND " + condition,
        row -> {
          String digest = row.getString(1);
          String name = row.getString(2);
          return new Row(
              digest,
              name,
              sql.open(SealedColumn.TOKEN.at(digest, name), row.getBytes(3), Grant.class));
        },
        parameters);
  }
}
