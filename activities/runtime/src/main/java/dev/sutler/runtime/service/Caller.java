package dev.sutler.runtime.service;

import dev.sutler.base.text.Wildcard;
import dev.sutler.schemas.Role;
import org.jspecify.annotations.Nullable;

/** On whose behalf the services work. Each of their methods asks it what is allowed. */
public sealed interface Caller {

  /** The name that is recorded with each change. */
  @Nullable String name();

  boolean has(Role role);

  /** Whether the stack is among the caller's. */
  boolean covers(String stack);

  /** Refuses a caller who lacks the role. */
  default void require(Role role) {
    if (!has(role)) {
      throw ServiceException.forbidden(
          "This needs a token with the role \"%s\". An admin makes one with `sutler token create`."
              .formatted(role));
    }
  }

  /** Refuses a caller who lacks the role or the stack, whether or not the stack exists. */
  default void require(Role role, String stack) {
    require(role);
    requireStack(stack);
  }

  /** For what commands ask before they do anything else, which takes no role. */
  default void requireStack(String stack) {
    if (!covers(stack)) {
      throw ServiceException.forbidden(
          "This token is not for the stack %s. Check the name, or use a token that is."
              .formatted(stack));
    }
  }

  /** Has the store and its key, and so owns every stack. */
  record KeyHolder(@Nullable String name) implements Caller {
    @Override
    public boolean has(Role role) {
      return true;
    }

    @Override
    public boolean covers(String stack) {
      return true;
    }
  }

  /** Has shown the secret of this token. */
  record TokenHolder(ApiToken token) implements Caller {
    @Override
    public String name() {
      return token.name();
    }

    @Override
    public boolean has(Role role) {
      return token.roles().contains(role) || token.roles().contains(Role.ADMIN);
    }

    @Override
    public boolean covers(String stack) {
      // With a slash it names a workspace in the store, whose own name must not fit the pattern.
      return !stack.contains("/")
          && token.stacks().stream().anyMatch(pattern -> Wildcard.matches(pattern, stack));
    }
  }

  /** Has only written to Kafka. A folder stack needs its owner's permit besides. */
  record Unverified() implements Caller {
    @Override
    public @Nullable String name() {
      return null;
    }

    @Override
    public boolean has(Role role) {
      return role == Role.RUN || role == Role.APPROVE;
    }

    @Override
    public boolean covers(String stack) {
      return true;
    }
  }
}
