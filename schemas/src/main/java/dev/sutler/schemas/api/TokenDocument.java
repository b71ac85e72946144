package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sutler.schemas.Role;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a token. Its secret is not.
 *
 * @param stacks patterns, in which {@code *} stands for any text
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TokenDocument(
    String name,
    List<Role> roles,
    List<String> stacks,
    Instant createdAt,
    @Nullable String createdBy,
    @Nullable Instant expiresAt) {
  public TokenDocument {
    roles = List.copyOf(roles);
    stacks = List.copyOf(stacks);
  }
}
