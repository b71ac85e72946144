package dev.sutler.runtime.service;

import dev.sutler.schemas.Role;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes, lists and revokes the tokens with which callers use the HTTP API. */
public interface TokenService {

  /**
   * Refused if the name is taken, or if the token would cover more stacks or last longer than its
   * maker. An expired token of that name is replaced.
   *
   * @param lifetime null for a token that does not expire
   */
  NewToken create(String name, Set<Role> roles, List<String> stacks, @Nullable Duration lifetime);

  /** Those that are within the caller's stacks, by name, expired ones included. */
  List<ApiToken> list();

  /** The token stops working at once, on every worker. */
  void revoke(String name);

  /** The caller's own token. Empty for a caller who has none. */
  Optional<ApiToken> own();
}
