package dev.sutler.terraform.provider;

import dev.sutler.base.masking.Masker;
import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceRange;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import dev.sutler.language.syntax.Expression;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValuePath;
import dev.sutler.terraform.state.SecretValues;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Calls to a provider about one block. What the provider objects to is placed at the block's lines
 * and cleared of its secrets; errors are thrown as a {@link DiagnosticsException}, and warnings go
 * to the providers' list.
 *
 * @param body the block's arguments, unless it is gone
 * @param given what the provider was told, with its marks
 */
public record BlockCalls(
    Providers providers, @Nullable Body body, @Nullable SourceRange header, Value given) {
  /** About an object that has no block. */
  public static BlockCalls about(Providers providers, Value given) {
    return new BlockCalls(providers, null, null, given);
  }

  public <T> T ask(Supplier<ProviderResponse<T>> call) {
    try {
      return call.get().orThrow(this::place, providers::warn);
    } catch (ProviderLostException e) {
      throw new DiagnosticsException(place(e));
    }
  }

  public void check(Supplier<List<ProviderDiagnostic>> call) {
    ask(() -> ProviderResponse.of(true, call.get()));
  }

  /** The errors among the problems. The others become warnings. */
  public List<Diagnostic> errors(List<ProviderDiagnostic> problems) {
    problems.stream()
        .filter(problem -> !problem.isError())
        .map(this::place)
        .forEach(providers::warn);
    return problems.stream().filter(ProviderDiagnostic::isError).map(this::place).toList();
  }

  public Diagnostic place(ProviderLostException loss) {
    return place(new ProviderDiagnostic(loss.diagnostic(null), ValuePath.ROOT));
  }

  private Diagnostic place(ProviderDiagnostic problem) {
    Diagnostic said = problem.diagnostic();
    return new Diagnostic(
        said.severity(),
        said.code(),
        hide(said.summary()),
        hide(said.detail()),
        rangeOf(problem.path()),
        said.confidential());
  }

  /** The innermost argument or block on the path that is written out. */
  private @Nullable SourceRange rangeOf(ValuePath path) {
    SourceRange range = header;
    Body inside = body;
    List<ValuePath.Step> steps = path.steps();
    for (int i = 0; inside != null && i < steps.size(); i++) {
      if (steps.get(i) instanceof ValuePath.Attribute step) {
        Optional<Expression> argument = inside.expression(step.name());
        List<Block> blocks = inside.blocksOfType(step.name());
        int index =
            i + 1 < steps.size() && steps.get(i + 1) instanceof ValuePath.Index at ? at.index() : 0;
        if (index < 0 || index >= blocks.size()) {
          return argument.isPresent() ? argument.get().range() : range;
        }
        range = blocks.get(index).header();
        inside = blocks.get(index).body();
      }
    }
    return range;
  }

  /** A provider knows nothing of marks, and may quote what it was given. */
  private String hide(String text) {
    return new Masker().with(SecretValues.in(given)).mask(text);
  }
}
