package dev.sutler.language.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticRendererTest {
  @Test
  void keepsControlCharactersFromTheTerminal() {
    SourceRange range = new SourceFile("a\n.tf", "x = \"\033[2J\"").range(0, 1);

    assertThat(DiagnosticRenderer.render(Diagnostic.error("code", "Bad\007", "Worse\033", range)))
        .isEqualTo(
            """
        Error: Bad\uFFFD
          at a\uFFFD.tf:1:1
          1 | x = "\uFFFD[2J"
            | ^
          Worse\uFFFD""");
  }

  @Test
  void showsNoCredentialOfAUrlInTheLine() {
    String line = "source = \"git::https://me:hunter2@a.test/r?ref=v1&sshkey=QUJD\" x = a/b?c==d:e";
    SourceRange range = new SourceFile("a.tf", line).range(0, 6);

    assertThat(DiagnosticRenderer.render(Diagnostic.error("code", "Bad", "", range)))
        .contains("\"git::https://**********@a.test/r?ref=v1&sshkey=****\" x = a/b?c==d:e");
  }

  @Test
  void cutsALongLineAroundTheMistake() {
    SourceRange range =
        new SourceFile("a.tf", "x".repeat(5000) + "HERE" + "y".repeat(5000)).range(5000, 5004);
    List<String> lines =
        DiagnosticRenderer.render(Diagnostic.error("code", "Bad", "", range)).lines().toList();

    assertThat(lines.get(2)).hasSizeLessThan(200).startsWith("  1 | ...x").endsWith("y...");
    assertThat(lines.get(3).indexOf("^^^^")).isEqualTo(lines.get(2).indexOf("HERE"));
  }
}
