package dev.sutler.cli.folder;

import dev.sutler.base.file.Utf8;
import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.language.parser.SourceText;
import dev.sutler.schemas.WorkspaceName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The workspace that is chosen for a folder, which is kept where Terraform keeps it. */
public record WorkspaceChoice(CommandContext context) {
  static final String VARIABLE = "TF_WORKSPACE";

  /** {@code TF_WORKSPACE}, else the selected one. */
  public String current() {
    return overriding().orElseGet(() -> WorkspaceName.require(file().toString(), selected()));
  }

  /** What {@code TF_WORKSPACE} names, if anything. */
  public Optional<String> overriding() {
    return Optional.ofNullable(context.environment().get(VARIABLE))
        .filter(name -> !name.isEmpty())
        .map(name -> WorkspaceName.require(VARIABLE, name));
  }

  /** What the last {@code workspace select} of either tool left, which may be no valid name. */
  public String selected() {
    if (Files.notExists(file())) {
      return WorkspaceName.DEFAULT;
    }
    String name =
        Utf8.withoutByteOrderMarks(
                SourceText.decode(
                    file().toString(), context.read("choice of workspace", file().toString())))
            .strip();
    return name.isEmpty() ? WorkspaceName.DEFAULT : name;
  }

  public void select(String name) {
    try {
      Files.createDirectories(file().getParent());
      Files.writeString(file(), name);
    } catch (IOException e) {
      throw new CommandException(
          "Cannot keep the choice of workspace in %s (%s). Choose it with TF_WORKSPACE instead."
              .formatted(file(), e),
          e);
    }
  }

  private Path file() {
    return context.dataFolder().resolve("environment");
  }
}
