package dev.sutler.language.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sutler.language.diagnostic.Diagnostic;
import dev.sutler.language.diagnostic.DiagnosticRenderer;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.syntax.Expression;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParserTest {
  private static final int FAR_TOO_MANY = 50_000;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        "[",
        "{a=",
        "f(",
        "-",
        "\"${",
        "a?b:",
        "1+",
        "a[*].",
        "a.",
        "a[",
        "1||1&&1==1<1+1*("
      })
  void refusesEndlessNestingAndChains(String piece) {
    assertOverLimit(() -> Parser.parseExpression(source(piece.repeat(FAR_TOO_MANY) + "a")));
  }

  @Test
  void refusesEndlessBlocksAndDirectives() {
    assertOverLimit(() -> Parser.parseFile(source("a {\n".repeat(FAR_TOO_MANY))));
    assertOverLimit(() -> Parser.parseTemplate(source("%{ if a }".repeat(FAR_TOO_MANY))));
  }

  @Test
  void readsNamespacedCallsWithAnExpandedArgument() {
    assertThat(Parser.parseExpression(source("provider::aws::arn(1, rest...)")))
        .isInstanceOfSatisfying(
            Expression.Call.class,
            call -> {
              assertThat(call.name()).isEqualTo("provider::aws::arn");
              assertThat(call.arguments()).hasSize(2);
              assertThat(call.expandFinal()).isTrue();
            });
  }

  @Test
  void readsAHeredocCutOutOfItsFile() {
    Expression heredoc =
        Parser.parseFile(source("a = <<END\ntext\nEND\n")).expression("a").orElseThrow();

    assertThat(Parser.parseExpression(source(heredoc.range().text())))
        .isInstanceOfSatisfying(
            Expression.StringLiteral.class, text -> assertThat(text.value()).isEqualTo("text\n"));
  }

  @Test
  void namesAnotherEncodingAsTheCause() {
    assertThatThrownBy(
            () -> SourceText.decode("main.tf", "a = 1".getBytes(StandardCharsets.UTF_16LE)))
        .hasMessageContaining("main.tf is saved as UTF-16");
    assertThatThrownBy(() -> Parser.parseFile(latin1("a = \"café\"")))
        .hasMessageContainingAll("main.tf:1:9", "not UTF-8");
  }

  @Test
  void toleratesAnotherEncodingInComments() {
    assertThat(Parser.parseFile(latin1("# café\na = 1")).attributes()).hasSize(1);
  }

  @Property(seed = "1", tries = 3000)
  void anyTextParsesOrIsRefusedWithAPlace(@ForAll("fragments") String text) {
    Diagnostics diagnostics = new Diagnostics();
    for (Consumer<SourceFile> parser :
        List.<Consumer<SourceFile>>of(
            Parser::parseFile, Parser::parseExpression, Parser::parseTemplate)) {
      diagnostics.collect(() -> parser.accept(source(text)));
    }
    assertThat(diagnostics.toList())
        .allSatisfy(
            problem -> assertThat(DiagnosticRenderer.render(problem)).contains("at main.tf:"));
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "a",
            "a = ",
            "b {\n",
            "=",
            "\"",
            "\\",
            "${",
            "%{",
            "~",
            "{",
            "}",
            "[",
            "]",
            "(",
            ")",
            "\n",
            "\r",
            " ",
            ",",
            ".",
            "*",
            "1",
            "?",
            ":",
            "for x in ",
            "if ",
            "endif",
            "<<-E\n",
            "E\n",
            "/*",
            "#",
            "😀")
        .list()
        .ofMaxSize(25)
        .map(pieces -> String.join("", pieces));
  }

  private static void assertOverLimit(Runnable parse) {
    Diagnostics diagnostics = new Diagnostics();
    diagnostics.collect(parse);
    assertThat(diagnostics.toList()).map(Diagnostic::code).containsExactly("limit-exceeded");
  }

  private static SourceFile latin1(String text) {
    return source(SourceText.decode("main.tf", text.getBytes(StandardCharsets.ISO_8859_1)));
  }

  private static SourceFile source(String text) {
    return new SourceFile("main.tf", text);
  }
}
