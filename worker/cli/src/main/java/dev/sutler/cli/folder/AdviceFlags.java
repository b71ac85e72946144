package dev.sutler.cli.folder;

import dev.sutler.cli.command.CommandContext;
import dev.sutler.cli.command.CommandException;
import dev.sutler.cli.command.ErrorPrinter;
import dev.sutler.language.config.Configuration;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.terraform.advice.Advice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The flags that say what becomes of advice on provisioners. */
public final class AdviceFlags {
  @Option(names = "-strict", order = 30, description = "Make advice on provisioners an error.")
  public boolean strict;

  @Option(
      names = "-ignore-advice",
      order = 31,
      split = ",",
      paramLabel = "NAME",
      description = "Give no advice of these names.")
  List<String> ignored = new ArrayList<>();

  /** The advice that is wanted: warnings, or with {@code -strict} errors. */
  public List<Diagnostic> on(Configuration configuration, CommandContext context) {
    for (String name : ignored) {
      Optional<String> complaint = Advice.complaintAbout(name);
      if (complaint.isPresent()) {
        throw new CommandException("-ignore-advice: " + complaint.get());
      }
    }
    List<Diagnostic> advice = Advice.on(configuration, context.folder(), ignored);
    return advice.stream()
        .map(one -> strict && Advice.isAboutFault(one) ? one.asError() : one)
        .toList();
  }

  /** Prints the advice, or with {@code -strict} throws it. */
  public void give(Configuration configuration, CommandContext context) {
    List<Diagnostic> advice = on(configuration, context);
    if (advice.stream().anyMatch(Diagnostic::isError)) {
      throw new DiagnosticsException(advice);
    }
    ErrorPrinter.report(advice, context);
  }
}
