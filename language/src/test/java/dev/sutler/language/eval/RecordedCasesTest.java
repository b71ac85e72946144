package dev.sutler.language.eval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sutler.language.diagnostic.DiagnosticsException;
import dev.sutler.language.value.Rendering;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Each line of a {@code .cases} file is an expression and what {@code terraform console} 1.15.5
 * printed for it, joined into one line, or {@code error} if it refused.
 */
class RecordedCasesTest {
  private static final String ARROW = "  ==>  ";

  @TestFactory
  Stream<DynamicTest> agreesWithTerraform() {
    return Stream.of(
            "operators",
            "conditionals",
            "conversions",
            "collections",
            "unknowns",
            "marks",
            "strings",
            "encodings",
            "functions")
        .flatMap(RecordedCasesTest::lines)
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(ARROW, 2))
        .map(
            parts ->
                dynamicTest(
                    parts[0],
                    () -> assertThat(outcome(parts[0])).as(parts[0]).isEqualTo(parts[1])));
  }

  private static String outcome(String source) {
    // A case that does not parse must fail the test, not pass as an expected error.
    Expressions.parse(source);
    try {
      return Rendering.console(Expressions.evaluate(source)).replaceAll("\n *", " ");
    } catch (DiagnosticsException refusal) {
      return "error";
    }
  }

  private static Stream<String> lines(String name) {
    try (InputStream in = RecordedCasesTest.class.getResourceAsStream(name + ".cases")) {
      return new String(in.readAllBytes(), UTF_8).lines();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
