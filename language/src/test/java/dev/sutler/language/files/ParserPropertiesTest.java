package dev.sutler.language.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sutler.language.diagnostic.SourceFile;
import dev.sutler.language.parser.JsonExpressions;
import dev.sutler.language.parser.Parser;
import dev.sutler.language.scope.References;
import dev.sutler.language.syntax.Expression;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParserPropertiesTest {
  private static final String SEED = "20240229";

  @Property(seed = SEED, tries = 2000)
  void anyTextIsReadOrRefusedWithAPlace(@ForAll("fragments") String text) {
    for (String name : List.of("a.tf", "a.tf.json")) {
      assertThat(ParserFuzzer.outcome(name, text.getBytes(UTF_8)))
          .matches("(?s)|Error: .* at a\\.tf.*");
    }
  }

  @Property(seed = SEED)
  void aByteOrderMarkAndCrlfChangeNothing(@ForAll("fragments") String text) {
    String saved = "\uFEFF" + text.replace("\n", "\r\n");

    for (String name : List.of("a.tf", "a.tf.json")) {
      assertThat(ParserFuzzer.outcome(name, saved.getBytes(UTF_8)))
          .isEqualTo(ParserFuzzer.outcome(name, text.getBytes(UTF_8)));
    }
  }

  @Property(seed = SEED)
  void aJsonStringReadsAsJacksonWroteIt(@ForAll("texts") String text) {
    SourceFile file = new SourceFile("a.json", TextNode.valueOf(text).toString());

    assertThat(Parser.parseJson(file))
        .isEqualTo(new Expression.StringLiteral(text, file.range(0, file.text().length())));
  }

  @Property(seed = SEED)
  void aReferenceInAJsonTemplateKeepsItsPlace(@ForAll("texts") String text) {
    SourceFile file = new SourceFile("a.json", TextNode.valueOf(text + " ${var.a}").toString());

    Expression template = JsonExpressions.templates(Parser.parseJson(file));

    assertThat(template.range().text()).isEqualTo(file.text());
    assertThat(References.in(template)).map(found -> found.range().text()).containsExactly("var.a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "{\"a\":", "{\"locals\":{\"a\":\"${"})
  void deepJsonIsRefused(String opening) {
    String text =
        opening.repeat(opening.endsWith("{") ? 1 : 100_000) + "(".repeat(100_000) + "\"}}";

    assertThat(ParserFuzzer.outcome("a.tf.json", text.getBytes(UTF_8)))
        .contains("Nested too deeply");
  }

  @ParameterizedTest
  @CsvSource({
    "'[\n', true",
    "'<<E\nx\n', true",
    "'<<E\nx\nE\n', false",
    "'(\"a\n', false",
    "'(1)\n', false"
  })
  void knowsWhenTypedLinesGoOn(String lines, boolean open) {
    assertThat(Parser.isLeftOpen(new SourceFile("typed", lines))).isEqualTo(open);
  }

  @Provide
  Arbitrary<String> fragments() {
    return Arbitraries.of(
            "a",
            " ",
            "\n",
            "=",
            "{",
            "}",
            "[",
            "]",
            "(",
            ")",
            "\"",
            "${",
            "%{",
            "~",
            "\\",
            ",",
            ":",
            ".",
            "*",
            "1",
            "-",
            "?",
            "for ",
            " in ",
            "if ",
            "endif",
            "<<E\n",
            "E\n",
            "#",
            "/*",
            "é",
            "a = ",
            "b {\n",
            "{\"locals\":{\"a\":",
            "\"}}",
            "null",
            "\\u00e9",
            "😀")
        .list()
        .ofMaxSize(20)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of("a", "\n", "\t", "\"", "\\", "/", "\u0001", "é", "😀", "u0041")
        .list()
        .map(parts -> String.join("", parts));
  }
}
