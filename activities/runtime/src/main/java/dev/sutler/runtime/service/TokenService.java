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
   * Refused if the name is taken, or if the token could do more than its maker.
   *
   * @param lifetime null for a token that does not expire
   */
  NewToken create(String name, Set<Role> roles, List<String> stacks, @Nullable Duration lifetime);

  /** Those that the caller could have made, by name, expired ones included. */
  List<Token> list();

  /** The token stops working at once, on every worker. */
  void revoke(String name);

  /** The caller's own token. Empty for a caller who has none. */
  Optional<Token> own();
}
