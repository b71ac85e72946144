package dev.sutler.language.files;

import dev.sutler.language.body.BodyExpressions;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.SourceText;

/** Jazzer's target: whatever the bytes, both parsers give a body or mistakes that can be shown. */
public final class ParserFuzzer {
  private ParserFuzzer() {}

  /** Throws if the bytes cause any other outcome. */
  public static void fuzzerTestOneInput(byte[] bytes) {
    outcome("main.tf", bytes);
    outcome("main.tf.json", bytes);
  }

  /** "" for a file that is sound, and else its mistakes as they are shown. */
  static String outcome(String name, byte[] bytes) {
    try {
      BodyExpressions.of(ModuleFiles.parse(new SourceFile(name, SourceText.decode(name, bytes))));
      return "";
    } catch (DiagnosticsException e) {
      if (e.diagnostics().isEmpty()) {
        throw new IllegalStateException("Refused without a reason", e);
      }
      return DiagnosticRenderer.render(e.diagnostics());
    }
  }
}
