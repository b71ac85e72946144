package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.sutler.schemas.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a token.
 *
 * @param stacks patterns, in which {@code *} stands for any text; every stack when null
 * @param lifetimeSeconds null for a token that works until it is revoked
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TokenRequest(
    String name, List<Role> roles, @Nullable List<String> stacks, @Nullable Long lifetimeSeconds) {}
