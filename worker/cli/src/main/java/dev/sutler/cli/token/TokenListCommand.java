package dev.sutler.cli.token;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.JsonOutput;
import dev.sutler.cli.terminal.TextTable;
import dev.sutler.runtime.service.ApiToken;
import dev.sutler.schemas.Role;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code sutler token list}. */
@Command(description = "Their secrets are not stored, and cannot be shown.")
public final class TokenListCommand extends CliCommand {
  @Option(names = "-json", order = 1, description = "Print a JSON array.")
  boolean json;

  @Override
  public int run(CommandContext context) {
    List<ApiToken> tokens = context.services().tokens().list();
    if (json) {
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      tokens.forEach(token -> list.add(TokenJson.of(token)));
      JsonOutput.print(list, context.terminal());
    } else if (tokens.isEmpty()) {
      context.terminal().line("There is no token. `sutler token create` makes one.");
    } else {
      context.terminal().line(table(tokens).toString());
    }
    return SUCCESS;
  }

  private static TextTable table(List<ApiToken> tokens) {
    TextTable table = new TextTable().row("TOKEN", "ROLES", "STACKS", "CREATED", "BY", "EXPIRES");
    for (ApiToken token : tokens) {
      table.row(
          token.name(),
          token.roles().stream().map(Role::toString).collect(joining(",")),
          String.join(",", token.stacks()),
          token.createdAt().truncatedTo(ChronoUnit.SECONDS).toString(),
          requireNonNullElse(token.createdBy(), ""),
          expiry(token));
    }
    return table;
  }

  private static String expiry(ApiToken token) {
    Instant end = token.expiresAt();
    if (end == null) {
      return "never";
    }
    return end.truncatedTo(ChronoUnit.SECONDS) + (end.isAfter(Instant.now()) ? "" : " (expired)");
  }
}
