package dev.sutler.language.eval;

import dev.sutler.language.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The functions that expressions may call, besides {@code try}, {@code can} and {@code convert}.
 */
public interface Functions {
  /** For expressions in which no function may be called. */
  Functions NONE = name -> Optional.empty();

  /**
   * The function of that name, which includes any namespace.
   *
   * @throws Unsupported if Terraform has the function and it cannot be run here
   */
  Optional<Callee> find(String name);

  /** The names to suggest for a misspelt one. With none, an expression may call nothing. */
  default Set<String> names() {
    return Set.of();
  }

  /** One function. */
  @FunctionalInterface
  interface Callee {
    /**
     * Calls with the arguments as they were evaluated: unconverted, and maybe null, unknown or
     * marked.
     *
     * @throws ArgumentException if one argument is at fault
     * @throws Unsupported if it renders a template that calls such a function
     * @throws ValueException for any other failure
     */
    Value call(List<Value> arguments);
  }

  /** A refusal that {@code try} must not turn into a different result from Terraform's. */
  final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unsupported(String detail) {
      super(detail);
    }
  }
}
