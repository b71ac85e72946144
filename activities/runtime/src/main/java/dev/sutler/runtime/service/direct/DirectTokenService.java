package dev.sutler.runtime.service.direct;

import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.NewToken;
import dev.sutler.runtime.service.Token;
import dev.sutler.runtime.service.TokenService;
import dev.sutler.schemas.Role;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

record DirectTokenService(ServiceStore store, Caller caller) implements TokenService {
  /** Refuses a secret that is unknown, revoked or expired. */
  @SuppressWarnings("DoNotCallSuggester")
  static Token authenticate(ServiceStore store, String secret) {
    throw new UnsupportedOperationException();
  }

  @Override
  public NewToken create(
      String name, Set<Role> roles, List<String> stacks, @Nullable Duration lifetime) {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<Token> list() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void revoke(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<Token> own() {
    throw new UnsupportedOperationException();
  }
}
