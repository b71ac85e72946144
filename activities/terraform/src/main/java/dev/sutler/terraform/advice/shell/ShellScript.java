package dev.sutler.terraform.advice.shell;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Shell text, read.
 *
 * @param inert the offsets that the shell does not interpret
 */
public record ShellScript(List<SimpleCommand> commands, BitSet inert) {
  private static final Set<String> SHELLS = Set.of("sh", "bash", "dash", "ash", "ksh", "zsh");
  private static final Pattern WINDOWS =
      Pattern.compile(
          "[A-Z][a-z]++-[A-Z]\\w*+|[A-Za-z]:.*|(?i:powershell|pwsh|.*\\.(exe|cmd|bat|ps1))");

  /** Empty if the text is not for a POSIX shell, or is more than this reader understands. */
  public static Optional<ShellScript> read(String text) {
    if (text.startsWith("#!") && !isShell(shebang(text))) {
      return Optional.empty();
    }
    ShellTokenizer tokenizer = new ShellTokenizer(text);
    return ShellCommandReader.read(tokenizer, 0)
        .filter(
            commands ->
                commands.stream()
                    .noneMatch(command -> WINDOWS.matcher(command.program()).matches()))
        .map(commands -> new ShellScript(commands, tokenizer.inert()));
  }

  /** The words of the text's {@code #!} line, if it has one. */
  public static List<String> shebang(String text) {
    return text.startsWith("#!")
        ? List.of(text.lines().findFirst().orElseThrow().substring(2).strip().split("\\s+"))
        : List.of();
  }

  /** Whether these words start a POSIX shell. */
  public static boolean isShell(List<String> words) {
    List<String> call = CommandPrefixes.strip(words);
    return !call.isEmpty() && SHELLS.contains(CommandPrefixes.baseName(call.get(0)));
  }
}
