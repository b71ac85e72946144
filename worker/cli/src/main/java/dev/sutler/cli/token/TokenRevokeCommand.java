package dev.sutler.cli.token;

import dev.sutler.cli.command.CliCommand;
import dev.sutler.cli.command.CommandContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code sutler token revoke}. */
@Command(description = "It stops working at once. The runs that it has started go on.")
public final class TokenRevokeCommand extends CliCommand {
  @Parameters(paramLabel = "NAME", description = "The token's name, not its secret.")
  String name = "";

  @Override
  public int run(CommandContext context) {
    context.services().tokens().revoke(name);
    context.terminal().line("Revoked the token %s.".formatted(name));
    return SUCCESS;
  }
}
