package dev.sutler.runtime.service;

import dev.sutler.schemas.Role;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a token. Its secret is not.
 *
 * @param stacks patterns of the stacks that it is for, in which {@code *} stands for any text
 * @param expiresAt null if it works until it is revoked
 */
public record ApiToken(
    String name,
    Set<Role> roles,
    List<String> stacks,
    Instant createdAt,
    @Nullable String createdBy,
    @Nullable Instant expiresAt) {
  public ApiToken {
    roles = Collections.unmodifiableSet(new TreeSet<>(roles));
    stacks = List.copyOf(stacks);
  }
}
