package dev.sutler.cli.token;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.runtime.service.ApiToken;
import java.util.Objects;

/** A token as {@code -json} shows it. */
final class TokenJson {
  private TokenJson() {}

  static ObjectNode of(ApiToken token) {
    ObjectNode json = JsonOutput.object().put("name", token.name());
    ArrayNode roles = json.putArray("roles");
    token.roles().forEach(role -> roles.add(role.toString()));
    token.stacks().forEach(json.putArray("stacks")::add);
    return json.put("createdAt", token.createdAt().toString())
        .put("createdBy", token.createdBy())
        .put("expiresAt", Objects.toString(token.expiresAt(), null));
  }
}
