package dev.sutler.terraform.plugin;

import dev.sutler.terraform.provider.ProviderDiagnostic;
import java.util.List;

/** Ends the {@link PluginCalls} behind one answer with errors. */
final class CallRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<ProviderDiagnostic> problems;

  CallRefusedException(List<ProviderDiagnostic> problems) {
    super(null, null, false, false);
    this.problems = List.copyOf(problems);
  }

  CallRefusedException(String code, String summary, String detail) {
    this(List.of(ProviderDiagnostic.error(code, summary, detail)));
  }

  List<ProviderDiagnostic> problems() {
    return problems;
  }
}
