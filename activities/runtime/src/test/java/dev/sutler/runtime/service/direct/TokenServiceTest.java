package dev.sutler.runtime.service.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.runtime.service.ApiToken;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.NewToken;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.ServiceException.Reason;
import dev.sutler.runtime.service.TokenService;
import dev.sutler.runtime.table.ApiTokens;
import dev.sutler.runtime.table.Store;
import dev.sutler.schemas.Role;
import dev.sutler.store.Database;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenServiceTest {
  private static final Set<Role> READ = Set.of(Role.READ);
  private static final List<String> ALL = List.of("*");
  private static final Duration HOUR = Duration.ofHours(1);

  private Store store;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = new Store(Database.openSqlite(folder.resolve("store.db"), folder.resolve("key")));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aSecretWorksUntilItIsRevoked() {
    NewToken made = owner().create("ci", READ, ALL, null);

    assertThat(made.secret()).matches("sutler_[0-9a-f]{64}");
    assertThat(authenticate(made.secret())).isEqualTo(made.token());
    assertThat(store.read(tables -> tables.tokens().all()) + " " + made)
        .doesNotContain(made.secret().substring(7));
    assertThatThrownBy(() -> owner().revoke(made.secret())).hasMessageNotContaining(made.secret());
    owner().revoke("ci");
    owner().create("ci", READ, ALL, null);
    fails(Reason.UNAUTHENTICATED, () -> authenticate(made.secret()));
    fails(Reason.UNAUTHENTICATED, () -> authenticate(""));
  }

  @Test
  void anExpiredTokenIsRefusedListedAndReplaced() {
    NewToken made = owner().create("ci", READ, ALL, HOUR);
    store.write(
        tables -> {
          String digest = tables.tokens().all().get(0).digest();
          tables.sql().update("DELETE FROM tokens");
          ApiTokens.Grant expired =
              new ApiTokens.Grant(READ, ALL, Instant.EPOCH, null, Instant.EPOCH);
          return tables.tokens().add(new ApiTokens.Row(digest, "ci", expired));
        });

    assertThatThrownBy(() -> authenticate(made.secret())).hasMessageContaining("expired");
    assertThat(owner().list()).hasSize(1);
    NewToken next = owner().create("ci", READ, ALL, null);
    assertThat(owner().list()).containsExactly(next.token());
  }

  @Test
  void aLimitedAdminStaysWithinItsStacksAndItsLifetime() {
    TokenService lead =
        as(owner().create("lead", Set.of(Role.ADMIN), List.of("web-*"), HOUR.multipliedBy(2)));
    owner().create("wide", READ, List.of("web-1", "db"), null);

    TokenService reader = as(lead.create("narrow", READ, List.of("web-*-eu"), HOUR));

    fails(Reason.FORBIDDEN, () -> lead.create("x", READ, List.of("web*"), HOUR));
    fails(Reason.FORBIDDEN, () -> lead.create("x", READ, List.of("web-1"), null));
    fails(Reason.FORBIDDEN, () -> lead.create("x", READ, List.of("web-1"), HOUR.multipliedBy(3)));
    fails(Reason.NOT_FOUND, () -> lead.revoke("wide"));
    assertThat(lead.list()).map(ApiToken::name).containsExactly("lead", "narrow");
    assertThat(reader.own().orElseThrow().createdBy()).isEqualTo("lead");
    fails(Reason.FORBIDDEN, reader::list);
    fails(Reason.FORBIDDEN, () -> reader.revoke("narrow"));
    fails(
        Reason.FORBIDDEN,
        () -> reader.create("x", READ, List.of("web-1-eu"), Duration.ofMinutes(1)));
  }

  @Test
  void refusesWhatMakesNoToken() {
    fails(Reason.REFUSED, () -> owner().create("a b", READ, ALL, null));
    fails(Reason.REFUSED, () -> owner().create("x", Set.of(), ALL, null));
    fails(Reason.REFUSED, () -> owner().create("x", READ, List.of(), null));
    fails(Reason.REFUSED, () -> owner().create("x", READ, List.of("web-?"), null));
    fails(Reason.REFUSED, () -> owner().create("x", READ, ALL, Duration.ZERO));
    fails(Reason.REFUSED, () -> owner().create("x", READ, ALL, Duration.ofSeconds(Long.MAX_VALUE)));
    assertThat(owner().list()).isEmpty();
  }

  private TokenService owner() {
    return new DirectTokenService(new ServiceStore(store), new Caller.KeyHolder("ada"));
  }

  private TokenService as(NewToken token) {
    return new DirectTokenService(
        new ServiceStore(store), new Caller.TokenHolder(authenticate(token.secret())));
  }

  private ApiToken authenticate(String secret) {
    return DirectTokenService.authenticate(new ServiceStore(store), secret);
  }

  private static void fails(Reason reason, ThrowingCallable call) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            ServiceException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
