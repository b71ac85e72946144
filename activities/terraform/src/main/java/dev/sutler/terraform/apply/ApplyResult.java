package dev.sutler.terraform.apply;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.terraform.state.Instance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a create, an update or a delete ended. */
public sealed interface ApplyResult {

  /** The instance as it should be saved; after a delete, the one to remove. */
  record Done(Instance instance) implements ApplyResult {}

  /**
   * The change was not made, or not whole.
   *
   * @param errors free of secrets
   * @param partial the instance to save, if the provider left an object; without one a create has
   *     made nothing, and an update or a delete has changed nothing
   */
  record Failed(List<Diagnostic> errors, @Nullable Instance partial) implements ApplyResult {

    /** The errors, ready to be shown. */
    public String message() {
      return DiagnosticRenderer.render(errors);
    }
  }

  /**
   * The provider ended inside a create, so that nobody knows whether the object exists.
   *
   * @param message its last output, ready to be shown, and free of secrets
   */
  record Lost(String message) implements ApplyResult {}
}
