package dev.sutler.schemas.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sutler.schemas.Fields;
import dev.sutler.schemas.Role;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a token.
 *
 * @param stacks patterns, in which {@code *} stands for any text; every stack when null
 * @param lifetimeSeconds null for a token that works until it is revoked
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TokenRequest(
    String name, List<Role> roles, @Nullable List<String> stacks, @Nullable Long lifetimeSeconds) {
  /** Reads it strictly, and throws an {@code InvalidRequestException} that names each mistake. */
  public static TokenRequest parse(JsonNode json) {
    Fields fields = Fields.of("request", json);
    fields.require("name", "roles");
    String name = fields.text("name");
    List<String> words = fields.texts("roles");
    List<Role> roles =
        Stream.of(Role.values()).filter(role -> words.contains(role.toString())).toList();
    if (roles.size() != Set.copyOf(words).size()) {
      fields.problem("roles", "must be among " + List.of(Role.values()));
    }
    List<String> stacks = fields.texts("stacks");
    Long lifetime = fields.wholeNumber("lifetimeSeconds");
    fields.finish();
    return new TokenRequest(
        Objects.requireNonNull(name), roles, fields.has("stacks") ? stacks : null, lifetime);
  }
}
